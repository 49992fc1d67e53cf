// What a loaded object asks of the loader, and the functions that it offers.

#ifndef DWELL_RT_SUPPORT_DYNAMICSECTION_H
#define DWELL_RT_SUPPORT_DYNAMICSECTION_H

#include "rt/support/LoadedObject.h"

namespace dwell {

/// A word in which the loader puts a symbol's address. One that is bound only
/// at its first call points into its own object until then.
struct Binding {
  const char *Name;
  const Elf64_Sym &Symbol;
  void **Word;
  enum { Call, Address, Data } Use;
};

class DynamicSection {
public:
  explicit DynamicSection(const LoadedObject &Object) : Object(Object) {
    if (const Elf64_Phdr *Segment = Object.segment(PT_DYNAMIC))
      Entries =
          reinterpret_cast<const Elf64_Dyn *>(Object.Bias + Segment->p_vaddr);
    Names = table<const char>(DT_STRTAB);
    Symbols = table<Elf64_Sym>(DT_SYMTAB);
  }

  /// The library's own name, such as libc.so.6. A program has none.
  const char *name() const {
    return Names && value(DT_SONAME) ? Names + value(DT_SONAME) : "";
  }

  /// Calls \p Visit with the name of each library that the object needs.
  template <class Function> void forEachNeed(Function Visit) const {
    for (const Elf64_Dyn *Each = Entries; Names && Each->d_tag; ++Each)
      if (Each->d_tag == DT_NEEDED)
        Visit(Text(Names + Each->d_un.d_val));
  }

  template <class Function> void forEachBinding(Function Visit) const {
    auto VisitFrom = [&](size_t First, Elf64_Sxword Table, Elf64_Sxword Size) {
      const auto *Relocations = table<const Elf64_Rela>(Table);
      const size_t Count = Relocations ? value(Size) / sizeof(Elf64_Rela) : 0;
      for (size_t I = First; I < Count; ++I) {
        const Elf64_Rela &Each = Relocations[I];
        const auto Type = ELF64_R_TYPE(Each.r_info);
        if (Each.r_addend ||
            (Type != CallWord && Type != AddressWord && Type != DataWord))
          continue;
        const Elf64_Sym &Symbol = Symbols[ELF64_R_SYM(Each.r_info)];
        Visit(Binding{Names + Symbol.st_name, Symbol,
                      reinterpret_cast<void **>(Object.Bias + Each.r_offset),
                      Type == CallWord      ? Binding::Call
                      : Type == AddressWord ? Binding::Address
                                            : Binding::Data});
      }
    };
    if (!Names || !Symbols)
      return;
    VisitFrom(0, DT_JMPREL, DT_PLTRELSZ);
    // The relocations that name no symbol come first, and may be very many.
    VisitFrom(value(DT_RELACOUNT), DT_RELA, DT_RELASZ);
  }

  /// Calls \p Visit with the entry of each version of the function \p Name that
  /// the object defines and exports.
  template <class Function>
  void forEachDefinition(Text Name, Function Visit) const {
    auto Consider = [&](uint32_t Index) {
      if (Elf64_Sym &Each = Symbols[Index];
          Each.st_shndx != SHN_UNDEF &&
          ELF64_ST_TYPE(Each.st_info) == STT_FUNC &&
          Text(Names + Each.st_name) == Name)
        Visit(Each);
    };
    if (!Names || !Symbols)
      return;
    if (const auto *Header = table<const GnuHashHeader>(DT_GNU_HASH))
      Header->forEachCandidate(Name, Consider);
    else if (const auto *Older = table<const uint32_t>(DT_HASH))
      for (uint32_t I = 0, NumSymbols = Older[1]; I < NumSymbols; ++I)
        Consider(I);
  }

  bool defines(Text Name) const {
    bool IsFound = false;
    forEachDefinition(Name, [&](const Elf64_Sym &) { IsFound = true; });
    return IsFound;
  }

private:
#ifdef __x86_64__
  static constexpr unsigned CallWord = R_X86_64_JUMP_SLOT,
                            AddressWord = R_X86_64_GLOB_DAT,
                            DataWord = R_X86_64_64;
#else
  static constexpr unsigned CallWord = R_AARCH64_JUMP_SLOT,
                            AddressWord = R_AARCH64_GLOB_DAT,
                            DataWord = R_AARCH64_ABS64;
#endif

  /// A filter, the buckets and a hash for each symbol follow it. A bucket holds
  /// the index of its first symbol, and an odd hash marks its last.
  struct GnuHashHeader {
    uint32_t NumBuckets, FirstSymbol, NumFilterWords, FilterShift;

    template <class Function>
    void forEachCandidate(Text Name, Function Visit) const {
      uint32_t Hash = 5381;
      for (const char Byte : Name)
        Hash = Hash * 33 + static_cast<unsigned char>(Byte);
      const auto *Buckets = reinterpret_cast<const uint32_t *>(
          reinterpret_cast<const uint64_t *>(this + 1) + NumFilterWords);
      for (uint32_t Index = NumBuckets ? Buckets[Hash % NumBuckets] : 0;
           Index;) {
        const uint32_t Stored = Buckets[NumBuckets + Index - FirstSymbol];
        if ((Stored | 1) == (Hash | 1))
          Visit(Index);
        Index = Stored & 1 ? 0 : Index + 1;
      }
    }
  };

  uint64_t value(Elf64_Sxword Tag) const {
    for (const Elf64_Dyn *Each = Entries; Each && Each->d_tag; ++Each)
      if (Each->d_tag == Tag)
        return Each->d_un.d_val;
    return 0;
  }

  /// The loader adds the bias to these entries only where it can write them.
  template <class T> T *table(Elf64_Sxword Tag) const {
    const uintptr_t Address = value(Tag);
    return reinterpret_cast<T *>(
        !Address || Object.holds(Address) ? Address : Address + Object.Bias);
  }

  LoadedObject Object;
  const Elf64_Dyn *Entries = nullptr;
  const char *Names;
  Elf64_Sym *Symbols;
};

} // namespace dwell

#endif
