// Finds the seccomp filters that code has installed past libc while there was
// no helper to notice them.

#ifndef DWELL_RT_RIGHTS_UNSEENFILTERS_H
#define DWELL_RT_RIGHTS_UNSEENFILTERS_H

namespace dwell {

/// Notes the filters that the process was started with.
void noteInheritedFilters();

/// If the calling thread has any filter besides those and the ones that dwell
/// saw, this tells TheFilters. It comes before making a thread or a timer.
void noticeUnseenFilters();

} // namespace dwell

#endif
