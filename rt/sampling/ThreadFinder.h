// Finds the threads whose start dwell did not see: those that libc makes for
// itself, those that are older than the runtime, and those of a static program.
//
// Only a thread itself can attach, so each of them is **invited**: it gets a
// timer on its own CPU clock, and attaches in the handler of that timer's
// signal. A thread that never runs is never disturbed. One that libc did not
// make may have no thread-local storage, and is never invited.

#ifndef DWELL_RT_SAMPLING_THREADFINDER_H
#define DWELL_RT_SAMPLING_THREADFINDER_H

namespace dwell {

// These two need the ProfileLock.

/// Invites the threads that /proc lists and that are not attached. Returns
/// whether any of them is new.
bool inviteUnattachedThreads();
/// They are invited again by the next call of the function above.
void withdrawInvitations();

/// For a thread that attaches. Returns whether it had been found, in which case
/// the CPU time that it has used so far is not its own to report.
bool endInvitation(int ThreadId);

/// For a forked child, which inherits neither threads nor timers.
void forgetInvitations();

} // namespace dwell

#endif
