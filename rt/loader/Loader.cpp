// The library that `dwell run` preloads. It loads the runtime into a program
// that has none, and does nothing anywhere else.
//
// Every descendant of the run gets it, so it must load in any of them: it names
// no library and no version of a symbol, and each of its references is weak. It
// defines none of the runtime's names, so a profiled program of any release
// runs as it would without it.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "rt/abi/Requests.h"
#include "rt/support/Filters.h"
#include "rt/support/LoadedObject.h"
#include "rt/support/ThreadStatus.h"

#pragma weak dl_iterate_phdr
#pragma weak dlerror
#pragma weak dlopen

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

/// It came with the oldest glibc that the runtime supports, and no other libc
/// has it.
[[gnu::weak, gnu::visibility("default")]] extern char __libc_single_threaded;
[[gnu::weak, gnu::visibility("default")]] int *__errno_location() noexcept;

/// A shared AddressSanitizer would end the program for not coming first. The
/// run's ASAN_OPTIONS say this too, but a script may replace them.
[[gnu::visibility("default")]] const char *__asan_default_options() {
  return "verify_asan_link_order=0";
}
}
// NOLINTEND(readability-identifier-naming)

namespace dwell {
namespace {

/// Whether the run that \p Order describes is going on, and no launcher has
/// put a seccomp filter on this process since the run began. The runtime could
/// not read that filter, which might kill the process for its system calls.
bool isWanted(Text Order) {
  Order = Order.after(":");
  const uint64_t NumFiltersOfRun = Order.takeNumber();
  // Counting maps memory, which must already make no optional call.
  TheFilters.setNumInherited(1);
  uint64_t NumFilters = 0;
  ThreadStatus().find("\nSeccomp_filters:", NumFilters);
  struct stat Inbox;
  return NumFilters <= NumFiltersOfRun &&
         !kernelCall(SYS_newfstatat, AT_FDCWD, Order.after(":").Bytes, &Inbox,
                     0);
}

/// Sets \p File to the runtime beside this library. Returns false if the
/// process has a runtime already.
bool findRuntime(Path &File) {
  bool HasRuntime = false;
  forEachLoadedObject([&](const LoadedObject &Each, Text Name) {
    Each.forEachNote("dwell",
                     [&](const Elf64_Nhdr &, Text) { HasRuntime = true; });
    if (Each.holds(reinterpret_cast<uintptr_t>(&findRuntime)))
      File.clear() << Name.first(Name.throughLast('/')) << "libdwell.so";
    return !HasRuntime;
  });
  return !HasRuntime;
}

/// Only glibc passes these arguments.
[[gnu::constructor]] void load(int, char **, char **Environment) {
  if (!&__libc_single_threaded || !dlopen)
    return;
  Path File;
  const Text Order = valueOfVariable(Environment, abi::PreloadVariable);
  if (!Order.Size || !findRuntime(File) || !isWanted(Order))
    return;
  const int Before = *__errno_location();
  if (!dlopen(File.chars(), RTLD_NOW | RTLD_GLOBAL))
    dlerror();
  *__errno_location() = Before;
}

} // namespace
} // namespace dwell
