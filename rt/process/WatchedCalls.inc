// The system calls that the stand-in for libc's syscall passes to C++. The last
// is landlock_restrict_self, which older headers lack.

#include <asm/unistd.h>

#define DWELL_WATCHED_CALLS \
  __NR_io_uring_enter, __NR_rt_sigaction, __NR_sigaltstack, \
  __NR_exit, __NR_exit_group, __NR_execve, __NR_execveat, \
  __NR_prctl, __NR_seccomp, __NR_unshare, __NR_setns, __NR_capset, \
  __NR_setuid, __NR_setreuid, __NR_setresuid, \
  __NR_setgid, __NR_setregid, __NR_setresgid, __NR_setgroups, 446
