// A thread's first probe reads at its slot's offset from the window that the
// loader put in the thread's words. That address is fixed when the runtime is
// linked, so the memory after it cannot grow, and it limits the offsets.

#ifndef DWELL_RT_THREADS_EMPTYWINDOWS_H
#define DWELL_RT_THREADS_EMPTYWINDOWS_H

namespace dwell {

/// Lifts that limit: this thread and all later ones get empty windows from the
/// WindowSpace. It does nothing once the program has had a second thread. It is
/// for a constructor, since the loader must have finished relocating.
void moveEmptyWindows();

} // namespace dwell

#endif
