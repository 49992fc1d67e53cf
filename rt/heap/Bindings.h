// The words in which the loader puts the addresses of an object's functions.

#ifndef DWELL_RT_HEAP_BINDINGS_H
#define DWELL_RT_HEAP_BINDINGS_H

#include "rt/support/LoadedObject.h"

namespace dwell::heap {

struct Binding {
  const char *Name;
  const Elf64_Sym &Symbol;
  void **Word;
  enum { Call, Address, Data } Use;
};

class Bindings {
public:
  explicit Bindings(const LoadedObject &Object) : Object(Object) {
    const Elf64_Phdr *Segment = Object.segment(PT_DYNAMIC);
    for (uint64_t &Each : Values)
      Each = 0;
    if (Segment)
      for (auto *Each = at<Elf64_Dyn>(Object.Bias + Segment->p_vaddr);
           Each->d_tag; ++Each)
        if (Each->d_tag < DT_NUM)
          Values[Each->d_tag] = Each->d_un.d_val;
  }

  const char *soname() const {
    return Values[DT_SONAME] ? table<char>(DT_STRTAB) + Values[DT_SONAME] : "";
  }

  template <class Function> void forEach(Function Visit) const {
    const auto *Names = table<char>(DT_STRTAB);
    const auto *Symbols = table<Elf64_Sym>(DT_SYMTAB);
    auto VisitAll = [&](int Table, int Size) {
      const auto *Each = table<Elf64_Rela>(Table);
      for (size_t Left = Values[Size] / sizeof *Each; Left--; ++Each)
        for (const auto Use : Uses)
          if (ELF64_R_TYPE(Each->r_info) == Types[Use] && !Each->r_addend) {
            const Elf64_Sym &Symbol = Symbols[ELF64_R_SYM(Each->r_info)];
            Visit(Binding{Names + Symbol.st_name, Symbol,
                          at<void *>(Object.Bias + Each->r_offset), Use});
          }
    };
    VisitAll(DT_JMPREL, DT_PLTRELSZ);
    VisitAll(DT_RELA, DT_RELASZ);
  }

private:
  static constexpr decltype(Binding::Use) Uses[] = {
      Binding::Call, Binding::Address, Binding::Data};
#ifdef __x86_64__
  static constexpr unsigned Types[] = {R_X86_64_JUMP_SLOT, R_X86_64_GLOB_DAT,
                                       R_X86_64_64};
#else
  static constexpr unsigned Types[] = {R_AARCH64_JUMP_SLOT, R_AARCH64_GLOB_DAT,
                                       R_AARCH64_ABS64};
#endif

  template <class T> static T *at(uintptr_t Address) {
    return reinterpret_cast<T *>(Address);
  }
  template <class T> const T *table(int Tag) const {
    return at<T>(Values[Tag] + (Object.holds(Values[Tag]) ? 0 : Object.Bias));
  }

  LoadedObject Object;
  uint64_t Values[DT_NUM];
};

} // namespace dwell::heap

#endif
