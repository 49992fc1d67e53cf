// Stands in for libc's sigaltstack, and takes so long to return that a sample
// is sure to fall within it.

#include "test/e2e/programs/Program.h"

#include <sys/syscall.h>

int sigaltstack(const stack_t *New, stack_t *Old) {
  const long Result = syscall(SYS_sigaltstack, New, Old);
  COMPUTE_MS(40);
  return (int)Result;
}
