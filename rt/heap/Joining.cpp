#include "rt/heap/Joining.h"

#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "rt/heap/InterposedMalloc.h"
#include "rt/heap/KnownFunctions.h"
#include "rt/heap/Lookup.h"
#include "rt/heap/Losses.h"
#include "rt/support/DynamicSection.h"

namespace dwell::heap {
namespace {

/// These stay at the start of the loader's list. It is 0 until they are joined.
unsigned NumFirstObjects;
Wrapped InProgram;
LoadedObject Program, Libc;

/// libc, the C++ library and the allocator. Their definitions suit the usual
/// version of a symbol, so dlsym finds what the loader would.
LoadedObject StandardLibraries[8];
unsigned NumStandardLibraries;

bool holds(const LoadedObject &Object, const void *Pointer) {
  return Object.holds(reinterpret_cast<uintptr_t>(Pointer));
}

bool isStandard(const void *Pointer) {
  for (unsigned I = 0; I < NumStandardLibraries; ++I)
    if (holds(StandardLibraries[I], Pointer))
      return true;
  return false;
}

bool isWrapped(const KnownFunction &Function) {
  return Function.Kind == Family::Operator
             ? InProgram.Operators
             : Function.Kind != Family::Other && InProgram.Malloc;
}

/// Returns what is to be called in place of \p Target, which may be itself.
void *entryFor(const KnownFunction &Function, void *Target) {
  if (void *Interposer = interposerOf(Target))
    return Interposer;
  if (!Target || isRouteStub(Target) ||
      (Function.Kind == Family::Derived && holds(Libc, Target)))
    return Target;
  // A block that a library got from the program's definition would seem to leak
  // if the program gave it back unseen.
  if (holds(Program, Target) && !isWrapped(Function))
    return Target;
  return stubOf({Function.Handle, &Function, Target, nullptr});
}

/// The loader replaces the route's stub in the word with the definition that it
/// chooses. Other threads call that directly until this returns.
void *handleFirstCall(size_t A, size_t B, size_t C, size_t D, size_t E,
                      size_t F, const Route &Way) {
  void *Result = Way.Function->Handle(A, B, C, D, E, F, Way);
  void *Chosen = __atomic_load_n(Way.UnboundWord, __ATOMIC_ACQUIRE);
  if (void *Entry = entryFor(*Way.Function, Chosen); Entry != Chosen)
    __atomic_store_n(Way.UnboundWord, Entry, __ATOMIC_RELEASE);
  return Result;
}

/// Writes the words of one object, and leaves its pages as the loader did.
class WordWriter {
public:
  explicit WordWriter(const LoadedObject &Object) : Object(Object) {
    if (const Elf64_Phdr *Segment = Object.segment(PT_GNU_RELRO)) {
      const uintptr_t Start = Object.Bias + Segment->p_vaddr;
      const uintptr_t PageMask = -getauxval(AT_PAGESZ);
      ReadOnlyStart = Start & PageMask;
      ReadOnlyBytes = ((Start + Segment->p_memsz) & PageMask) - ReadOnlyStart;
    }
  }
  ~WordWriter() {
    if (IsOpen)
      protect(PROT_READ);
  }
  WordWriter(const WordWriter &) = delete;
  WordWriter &operator=(const WordWriter &) = delete;

  void write(void **Word, void *Value) {
    if (makeWritable(reinterpret_cast<uintptr_t>(Word)))
      __atomic_store_n(Word, Value, __ATOMIC_RELEASE);
    else
      MissesAnObject.store(true);
  }

private:
  bool makeWritable(uintptr_t Word) {
    if (Word % sizeof(void *))
      return false;
    if (Word - ReadOnlyStart < ReadOnlyBytes)
      return IsOpen = IsOpen || protect(PROT_READ | PROT_WRITE);
    for (unsigned I = 0; I < Object.NumSegments; ++I)
      if (const Elf64_Phdr &Each = Object.Segments[I];
          Each.p_flags & PF_W &&
          LoadedObject{Object.Bias, &Each, 1}.holds(Word))
        return true;
    return false;
  }

  bool protect(long Access) const {
    const int Before = errno;
    const bool IsDone =
        !syscall(SYS_mprotect, ReadOnlyStart, ReadOnlyBytes, Access);
    errno = Before;
    return IsDone;
  }

  const LoadedObject &Object;
  uintptr_t ReadOnlyStart = 0, ReadOnlyBytes = 0;
  bool IsOpen = false;
};

/// It searches by the program's handle. A search by RTLD_DEFAULT would keep the
/// library in which it ends from being unloaded.
void *firstDefinition(const char *Symbol) {
  return reinterpret_cast<void *>(lookUp<void()>(_r_debug.r_map, Symbol));
}

bool isProgramsOwn(void *Function) {
  return holds(Program, Function) && !isStub(Function);
}

/// What the loader will put in an unbound word of one of the first objects, or
/// null if that is not certain.
void *predictTarget(const Binding &Bound) {
  // A search that fails allocates, and the allocator may not be ready. An
  // object's own definition may have a version of its own.
  if (Bound.Symbol.st_shndx == SHN_UNDEF
          ? ELF64_ST_BIND(Bound.Symbol.st_info) == STB_WEAK
          : !isStandard(Bound.Word))
    return nullptr;
  void *Found = firstDefinition(Bound.Name);
  return interposerOf(Found) || isStandard(Found) || isProgramsOwn(Found)
             ? Found
             : nullptr;
}

/// Returns what the word should hold, or null to leave it.
void *replacementFor(const LoadedObject &Object, const Binding &Bound,
                     const KnownFunction &Function, bool IsFirst) {
  void *Target = nullptr;
  __builtin_memcpy(&Target, Bound.Word, sizeof Target);
  // The program may have stored a function of its own in a variable.
  if (Bound.Use == Binding::Data && Function.Kind != Family::Operator &&
      !interposerOf(Target) && !isStandard(Target))
    return nullptr;
  const bool IsUnbound = Bound.Use == Binding::Call && holds(Object, Target) &&
                         !isRouteStub(Target) &&
                         (Bound.Symbol.st_shndx == SHN_UNDEF ||
                          reinterpret_cast<uintptr_t>(Target) !=
                              Object.Bias + Bound.Symbol.st_value);
  if (IsUnbound) {
    if (void *Predicted = IsFirst ? predictTarget(Bound) : nullptr)
      return entryFor(Function, Predicted);
    // The first call would be recorded, and entryFor would refuse the rest.
    if (Function.Kind == Family::Operator && !isWrapped(Function) &&
        isProgramsOwn(firstDefinition(Bound.Name)))
      return nullptr;
    return stubOf({handleFirstCall, &Function, Target, Bound.Word});
  }
  void *Entry = entryFor(Function, Target);
  return Entry == Target ? nullptr : Entry;
}

void join(const LoadedObject &Object, bool IsFirst) {
  const DynamicSection All(Object);
  // An allocator's calls to itself are no further allocations.
  if (isAllocatorLibrary(All.name()))
    return;
  const bool IsProgram = Object.Segments == Program.Segments;
  WordWriter Writer(Object);
  All.forEachBinding([&](const Binding &Bound) {
    const KnownFunction *Function = findKnownFunction(Bound.Name);
    // The linker does not wrap a name that has an allocator's prefix.
    if (!Function || (IsProgram && isWrapped(*Function) &&
                      matches(Function->Symbol, Bound.Name)))
      return;
    if (void *Entry = replacementFor(Object, Bound, *Function, IsFirst))
      Writer.write(Bound.Word, Entry);
  });
}

} // namespace

void joinFirstObjects(Wrapped Calls) {
  InProgram = Calls;
  forEachLoadedObject([](const LoadedObject &Each, const char *) {
    const char *Soname = DynamicSection(Each).name();
    const bool IsLibc = matches("libc.so.*", Soname);
    if (!Program.Segments)
      Program = Each;
    if (IsLibc)
      Libc = Each;
    if ((IsLibc || matches("libstdc++.so.*", Soname) ||
         matches("libc++*", Soname) || isAllocatorLibrary(Soname)) &&
        NumStandardLibraries < sizeof StandardLibraries / sizeof Each)
      StandardLibraries[NumStandardLibraries++] = Each;
    return true;
  });
  unsigned Count = 0;
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    join(Each, /*IsFirst=*/true);
    ++Count;
    return true;
  });
  NumFirstObjects = Count;
  for (const link_map *Each = _r_debug.r_map; Each; Each = Each->l_next)
    LastJoinedObject.store(Each);
}

void joinObject(const LoadedObject &Object) {
  unsigned Index = 0;
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    return Each.Segments != Object.Segments && ++Index < NumFirstObjects;
  });
  if (!NumFirstObjects || Index < NumFirstObjects)
    return;
  join(Object, /*IsFirst=*/false);
  LastJoinedObject.store(nullptr);
}

} // namespace dwell::heap
