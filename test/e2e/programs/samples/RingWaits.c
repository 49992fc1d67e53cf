// Waits on an io_uring just after much work in the kernel, where a sample is
// likely to be due. It is a program, or with LIBRARY the function that one
// calls.

#include "test/e2e/programs/Program.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <liburing.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>

enum { NoRings = 77 };

#ifdef LIBRARY
static char Buffer[1 << 20];

static void waitForBoth(struct io_uring *Ring, long Way) {
  struct io_uring_cqe *First;
  struct __kernel_timespec Patience = {10, 0};
  sigset_t Mask;
  sigemptyset(&Mask);
  if (Way == 0) {
    io_uring_submit_and_wait(Ring, 2);
  } else if (Way == 1) {
    io_uring_submit_and_wait_timeout(Ring, &First, 2, &Patience, &Mask);
  } else {
    io_uring_smp_store_release(Ring->sq.ktail,
                               Ring->sq.sqe_head = Ring->sq.sqe_tail);
    syscall(SYS_io_uring_enter, Ring->ring_fd, 2, 2, IORING_ENTER_GETEVENTS,
            Way == 2 ? NULL : &Mask, sizeof(long));
  }
}

int countEarlyWaits(void) {
  struct io_uring Ring;
  if (io_uring_queue_init(8, &Ring, 0))
    return NoRings;
  const int Zeroes = open("/dev/zero", O_RDONLY);
  // The ring's own timeouts would not do, since the kernel ends a wait at any
  // of them, however many requests are done.
  const int Timer = timerfd_create(CLOCK_MONOTONIC, 0);
  const struct itimerspec Delay = {{0, 0}, {0, 150000}};
  long Waits = 0, Early = 0;
  FOR_CPU_MS(200) {
    timerfd_settime(Timer, 0, &Delay, NULL);
    io_uring_prep_read(io_uring_get_sqe(&Ring), Zeroes, Buffer, sizeof Buffer,
                       0);
    io_uring_prep_poll_add(io_uring_get_sqe(&Ring), Timer, POLLIN);
    waitForBoth(&Ring, Waits++ % 4);
    Early += io_uring_cq_ready(&Ring) < 2;
    while (io_uring_cq_ready(&Ring) < 2)
      io_uring_submit_and_wait(&Ring, 2);
    io_uring_cq_advance(&Ring, 2);
  }
  printf("%ld early\n", Early);
  return 0;
}
#else
__attribute__((weak)) int countEarlyWaits(void);

int main(void) {
  int (*Count)(void) = countEarlyWaits;
  if (!Count)
    Count = dlsym(dlopen("./waits.so", RTLD_LAZY), "countEarlyWaits");
  COMPUTE_MS(40);
  return Count();
}
#endif
