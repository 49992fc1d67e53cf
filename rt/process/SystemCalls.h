// The stand-in for libc's syscall. Like that, it has no frame and needs no
// thread-local storage, so it is written in assembly. It passes the system
// calls of WatchedCalls.inc to C++.

#ifndef DWELL_RT_PROCESS_SYSTEMCALLS_H
#define DWELL_RT_PROCESS_SYSTEMCALLS_H

extern "C" {

long dwellSyscall(long Number, ...);

/// Makes one of those calls.
long dwellWatchedSyscall(int Number, long A, long B, long C, long D, long E,
                         long F);

/// Turns the kernel's result into libc's, and sets errno for a failure.
long dwellSyscallResult(long Result);
}

#endif
