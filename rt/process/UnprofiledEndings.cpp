#include "rt/process/UnprofiledEndings.h"

#include <dlfcn.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/single_threaded.h>

#include "rt/support/DynamicSection.h"
#include "rt/support/Kernel.h"

// Weak, so that a static link does not need it.
#pragma weak dlsym

namespace dwell {
namespace {

using abi::HostCall;

/// None of the functions takes more than three words.
using AnyFunction = long(long, long, long);

struct Ending {
  const char *Symbol;
  HostCall Kind;
  AnyFunction *StandIn, *Original;
};

template <unsigned Index> long standIn(long A, long B, long C);

Ending Endings[] = {{"_exit", HostCall::BeforeExit, standIn<0>, nullptr},
                    {"_Exit", HostCall::BeforeExit, standIn<1>, nullptr},
                    {"execv", HostCall::BeforeExec, standIn<2>, nullptr},
                    {"execve", HostCall::BeforeExec, standIn<3>, nullptr},
                    {"execvp", HostCall::BeforeExec, standIn<4>, nullptr},
                    {"execvpe", HostCall::BeforeExec, standIn<5>, nullptr},
                    {"fexecve", HostCall::BeforeExec, standIn<6>, nullptr}};

void (*BeforeEnding)(HostCall);
/// How many objects the loader had ever added when they were last searched.
uint64_t LoadsSeen;

template <unsigned Index> long standIn(long A, long B, long C) {
  BeforeEnding(Endings[Index].Kind);
  return Endings[Index].Original(A, B, C);
}

/// The loader makes the whole pages of one segment read-only after it has
/// filled them in. They are left as they were found.
void overwrite(const LoadedObject &Object, void *&Word, void *Value) {
  const uintptr_t PageBytes = getauxval(AT_PAGESZ);
  const uintptr_t Page = reinterpret_cast<uintptr_t>(&Word) & -PageBytes;
  bool IsProtected = false;
  if (const Elf64_Phdr *Segment = Object.segment(PT_GNU_RELRO)) {
    const uintptr_t Start = Object.Bias + Segment->p_vaddr;
    IsProtected = Page >= (Start & -PageBytes) &&
                  Page < ((Start + Segment->p_memsz) & -PageBytes);
  }
  if (IsProtected &&
      kernelCall(SYS_mprotect, Page, PageBytes, PROT_READ | PROT_WRITE))
    return;
  __atomic_store_n(&Word, Value, __ATOMIC_RELEASE);
  if (IsProtected)
    kernelCall(SYS_mprotect, Page, PageBytes, PROT_READ);
}

bool redirect(const LoadedObject &Object, const char *) {
  DynamicSection(Object).forEachImport([&](Text Symbol, void *&Word) {
    for (const Ending &Each : Endings)
      // A word that is not bound yet points into its own object. Any other
      // value is another tool's or dwell's own, and stays.
      if (Each.Original && Symbol == Each.Symbol &&
          (Word == reinterpret_cast<void *>(Each.Original) ||
           Object.holds(reinterpret_cast<uintptr_t>(Word))))
        overwrite(Object, Word, reinterpret_cast<void *>(Each.StandIn));
  });
  return true;
}

void redirectIfLoaded() {
  const uint64_t Before = LoadsSeen;
  dl_iterate_phdr(
      [](dl_phdr_info *First, size_t, void *) {
        LoadsSeen = First->dlpi_adds;
        return 1;
      },
      nullptr);
  if (LoadsSeen != Before)
    forEachLoadedObject(redirect);
}

} // namespace

void watchUnprofiledEndings(void (*Before)(HostCall)) {
  if (!dlsym || !getauxval(AT_BASE))
    return;
  BeforeEnding = Before;
  for (Ending &Each : Endings)
    Each.Original =
        reinterpret_cast<AnyFunction *>(dlsym(RTLD_DEFAULT, Each.Symbol));
  redirectIfLoaded();
}

void watchNewObjects() {
  if (BeforeEnding && __libc_single_threaded)
    redirectIfLoaded();
}

} // namespace dwell
