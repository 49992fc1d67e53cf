// What a loaded object asks of the loader: libraries and functions.

#ifndef DWELL_RT_SUPPORT_DYNAMICSECTION_H
#define DWELL_RT_SUPPORT_DYNAMICSECTION_H

#include "rt/support/LoadedObject.h"

namespace dwell {

class DynamicSection {
public:
  explicit DynamicSection(const LoadedObject &Object) : Object(Object) {
    if (const Elf64_Phdr *Segment = Object.segment(PT_DYNAMIC))
      Entries =
          reinterpret_cast<const Elf64_Dyn *>(Object.Bias + Segment->p_vaddr);
  }

  /// Calls \p Visit with the name of each library that the object needs.
  template <class Function> void forEachNeed(Function Visit) const {
    const auto *Names = table<char>(DT_STRTAB);
    for (const Elf64_Dyn *Each = Entries; Names && Each->d_tag; ++Each)
      if (Each->d_tag == DT_NEEDED)
        Visit(Text(Names + Each->d_un.d_val));
  }

  /// Calls \p Visit with the name of each symbol that the object takes from
  /// another, and the word through which its code reaches that symbol. A
  /// function whose stub in this object stands for its address is left out.
  template <class Function> void forEachImport(Function Visit) const {
    const auto *Names = table<char>(DT_STRTAB);
    const auto *Symbols = table<Elf64_Sym>(DT_SYMTAB);
    auto VisitAll = [&](Elf64_Sxword Table, Elf64_Sxword Size) {
      const auto *Relocations = table<Elf64_Rela>(Table);
      const size_t Count = Relocations ? value(Size) / sizeof(Elf64_Rela) : 0;
      for (size_t I = 0; I < Count; ++I) {
        const Elf64_Rela &Each = Relocations[I];
        const auto Type = ELF64_R_TYPE(Each.r_info);
        if (Type != CallWord && Type != AddressWord)
          continue;
        const Elf64_Sym &Symbol = Symbols[ELF64_R_SYM(Each.r_info)];
        if (Symbol.st_shndx == SHN_UNDEF && !Symbol.st_value)
          Visit(Names + Symbol.st_name,
                *reinterpret_cast<void **>(Object.Bias + Each.r_offset));
      }
    };
    if (!Names || !Symbols)
      return;
    VisitAll(DT_JMPREL, DT_PLTRELSZ);
    VisitAll(DT_RELA, DT_RELASZ);
  }

private:
#ifdef __x86_64__
  static constexpr unsigned CallWord = R_X86_64_JUMP_SLOT,
                            AddressWord = R_X86_64_GLOB_DAT;
#else
  static constexpr unsigned CallWord = R_AARCH64_JUMP_SLOT,
                            AddressWord = R_AARCH64_GLOB_DAT;
#endif

  uint64_t value(Elf64_Sxword Tag) const {
    for (const Elf64_Dyn *Each = Entries; Each && Each->d_tag; ++Each)
      if (Each->d_tag == Tag)
        return Each->d_un.d_val;
    return 0;
  }

  /// The loader adds the bias to these entries only where it can write them.
  template <class T> const T *table(Elf64_Sxword Tag) const {
    const uintptr_t Address = value(Tag);
    return reinterpret_cast<const T *>(
        !Address || Object.holds(Address) ? Address : Address + Object.Bias);
  }

  LoadedObject Object;
  const Elf64_Dyn *Entries = nullptr;
};

} // namespace dwell

#endif
