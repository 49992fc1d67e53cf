// Living with libcap's libpsx, which repeats a system call on every thread.
//
// Its newer releases send signal 33 to each thread that /proc lists, and wait
// until all have handled it or ended. Their handler takes a lock that the
// sender holds at times, so it must not be entered for a sample.

#ifndef DWELL_RT_SAMPLING_LIBPSX_H
#define DWELL_RT_SAMPLING_LIBPSX_H

namespace dwell {

/// Whether the program was linked with such a release.
bool hasLibpsx();

/// Whether libpsx is waiting for the calling thread, which blocks all signals.
bool isAwaitedByLibpsx();

} // namespace dwell

#endif
