#include "rt/threads/EmptyWindows.h"

#include <sys/single_threaded.h>

#include "rt/support/Imports.h"
#include "rt/threads/Locals.h"
#include "rt/threads/ProfileLock.h"

namespace dwell {
namespace {

/// Changes the image from which libc fills each new thread's words.
bool startNewThreadsIn(Window *Empty) {
  bool IsDone = false;
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    if (!Each.holds(reinterpret_cast<uintptr_t>(FirstEmptyWindows)))
      return true;
    const Elf64_Phdr *Image = Each.segment(PT_TLS);
    for (size_t I = 0; Image && I < Image->p_filesz / sizeof(void *); ++I)
      if (void *&Word =
              reinterpret_cast<void **>(Each.Bias + Image->p_vaddr)[I];
          Word == FirstEmptyWindows)
        IsDone = overwrite(Each, Word, Empty);
    return false;
  });
  return IsDone;
}

} // namespace

void moveEmptyWindows() {
  if (!__libc_single_threaded)
    return;
  const ProfileLock Lock;
  auto *Empty = static_cast<Window *>(WindowSpace::emptyWindows());
  if (!Empty || !startNewThreadsIn(Empty))
    return;
  // If the ticker still uses an old one, it passes for another thread's window,
  // which the next probe replaces.
  __atomic_store_n(&WhileParked, &Empty[0], __ATOMIC_SEQ_CST);
  __atomic_store_n(&WhileRecalled, &Empty[1], __ATOMIC_SEQ_CST);
  for (unsigned I = 0; I < 2; ++I)
    Locals.Current.replace(&FirstEmptyWindows[I], &Empty[I]);
  WindowSpace::liftLimit();
}

} // namespace dwell
