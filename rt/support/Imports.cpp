#include "rt/support/Imports.h"

#include <sys/auxv.h>
#include <sys/mman.h>

#include "rt/support/Kernel.h"

namespace dwell {
namespace {

/// Makes the pages around some words of one segment writable for as long as it
/// lives, and then leaves them as the loader did.
class Unprotected {
public:
  Unprotected(const LoadedObject &Object, const void *First, const void *Last) {
    const uintptr_t PageBytes = getauxval(AT_PAGESZ);
    const auto Address = reinterpret_cast<uintptr_t>(First);
    Start = Address & -PageBytes;
    Bytes =
        (reinterpret_cast<uintptr_t>(Last) & -PageBytes) + PageBytes - Start;
    for (unsigned I = 0; I < Object.NumSegments; ++I)
      if (const Elf64_Phdr &Each = Object.Segments[I];
          Each.p_type == PT_LOAD &&
          Address - Object.Bias - Each.p_vaddr < Each.p_memsz)
        Usual = PROT_READ | (Each.p_flags & PF_W ? PROT_WRITE : 0) |
                (Each.p_flags & PF_X ? PROT_EXEC : 0);
    // The loader makes the whole pages of this segment read-only after it has
    // filled them in.
    if (const Elf64_Phdr *Segment = Object.segment(PT_GNU_RELRO))
      if (const uintptr_t Low = Object.Bias + Segment->p_vaddr;
          Start >= (Low & -PageBytes) &&
          Start < ((Low + Segment->p_memsz) & -PageBytes))
        Usual = PROT_READ;
    IsWritable = Usual & PROT_WRITE ||
                 !kernelCall(SYS_mprotect, Start, Bytes, Usual | PROT_WRITE);
  }
  ~Unprotected() {
    if (IsWritable && !(Usual & PROT_WRITE))
      kernelCall(SYS_mprotect, Start, Bytes, Usual);
  }
  Unprotected(const Unprotected &) = delete;
  Unprotected &operator=(const Unprotected &) = delete;

  explicit operator bool() const { return IsWritable; }

private:
  uintptr_t Start, Bytes;
  int Usual = PROT_READ;
  bool IsWritable;
};

/// Calls \p Visit with each of the library's symbols that is yet to be changed.
template <class Function>
void forEachSymbol(const LoadedObject &Library, Redirections Table,
                   Function Visit) {
  const DynamicSection Section(Library);
  for (Redirection &Each : Table)
    Section.forEachDefinition(Each.Name, [&](Elf64_Sym &Symbol) {
      if (Library.holds(Library.Bias + Symbol.st_value))
        Visit(Each, Symbol);
    });
}

bool redirectImports(const LoadedObject &Library, Redirections Table) {
  uintptr_t Lowest = UINTPTR_MAX, Highest = 0;
  for (const Redirection &Each : Table)
    if (const auto Address = reinterpret_cast<uintptr_t>(Each.Original);
        Library.holds(Address)) {
      Lowest = min(Lowest, Address);
      Highest = max(Highest, Address);
    }
  bool IsDone = true;
  forEachLoadedObject([&](const LoadedObject &Object, const char *) {
    DynamicSection(Object).forEachBinding([&](const Binding &Bound) {
      void *&Word = *Bound.Word;
      if (const auto Address = reinterpret_cast<uintptr_t>(Word);
          Address < Lowest || Address > Highest)
        return;
      for (const Redirection &Each : Table)
        if (Word == reinterpret_cast<void *>(Each.Original))
          IsDone &=
              overwrite(Object, Word, reinterpret_cast<void *>(Each.StandIn));
    });
    return true;
  });
  return IsDone;
}

} // namespace

bool overwrite(const LoadedObject &Object, void *&Word, void *Value) {
  const Unprotected Page(Object, &Word, &Word);
  if (Page)
    __atomic_store_n(&Word, Value, __ATOMIC_RELEASE);
  return static_cast<bool>(Page);
}

void findOriginals(const LoadedObject &Library, Redirections Table) {
  forEachSymbol(Library, Table, [&](Redirection &Each, Elf64_Sym &Symbol) {
    Each.Original =
        reinterpret_cast<void (*)()>(Library.Bias + Symbol.st_value);
  });
}

bool redirect(const LoadedObject &Library, Redirections Table) {
  findOriginals(Library, Table);
  Elf64_Addr *First = nullptr, *Last = nullptr;
  forEachSymbol(Library, Table, [&](Redirection &, Elf64_Sym &Symbol) {
    First = First ? min(First, &Symbol.st_value) : &Symbol.st_value;
    Last = max(Last, &Symbol.st_value);
  });
  if (!First)
    return true;
  {
    const Unprotected Symbols(Library, First, Last);
    if (!Symbols)
      return false;
    // The loader adds the library's bias to the value, modulo 2^64.
    forEachSymbol(Library, Table, [&](Redirection &Each, Elf64_Sym &Symbol) {
      __atomic_store_n(&Symbol.st_value,
                       reinterpret_cast<uintptr_t>(Each.StandIn) - Library.Bias,
                       __ATOMIC_RELEASE);
    });
  }
  return redirectImports(Library, Table);
}

} // namespace dwell
