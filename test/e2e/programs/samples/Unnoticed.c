// Looks for traces of samples: failed waits, signals, descriptors and timers.

#include "test/e2e/programs/Modes.h"

#include <dirent.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/signalfd.h>
#include <sys/time.h>

static const struct timespec Instant = {0, 1000};

/// None of these calls is restarted after a signal handler.
APART void waiting(void) {
  sigset_t None;
  sigemptyset(&None);
  const int Events = epoll_create1(0);
  FOR_CPU_MS(80) {
    TIMES(50000) EFFECT();
    struct epoll_event Event;
    REQUIRE(nanosleep(&Instant, NULL) == 0);
    REQUIRE(ppoll(NULL, 0, &Instant, &None) == 0);
    REQUIRE(pselect(0, NULL, NULL, NULL, &Instant, NULL) == 0);
    REQUIRE(sigtimedwait(&None, NULL, &Instant) < 0 && errno == EAGAIN);
    REQUIRE(epoll_wait(Events, &Event, 1, 0) == 0);
  }
  // Every timer interrupt can miss the short bursts above. This shows that the
  // thread was being sampled all the same.
  COMPUTE_MS(80);
}

static void onAnySignal(int Number) { _exit(Number); }

APART void catching(void) {
  for (int Number = 1; Number < NSIG; ++Number)
    signal(Number, onAnySignal);
  COMPUTE_MS(80);
}

APART void blocking(void) {
  sigset_t All, Pending;
  sigfillset(&All);
  sigprocmask(SIG_SETMASK, &All, NULL);
  struct pollfd Signals = {signalfd(-1, &All, 0), POLLIN, 0};
  COMPUTE_MS(80);
  REQUIRE(sigpending(&Pending) == 0 && sigisemptyset(&Pending));
  REQUIRE(poll(&Signals, 1, 0) == 0);
  REQUIRE(sigtimedwait(&All, NULL, &Instant) < 0 && errno == EAGAIN);
}

APART void listingDescriptors(void) {
  WORK();
  COMPUTE_MS(80);
  DIR *Folder = opendir("/proc/self/fd");
  REQUIRE(Folder);
  for (const struct dirent *Each; (Each = readdir(Folder));)
    SAY("%s\n", Each->d_name);
}

static volatile sig_atomic_t FromInterval, FromTimer;

static void onProfilingSignal(int Number, siginfo_t *Cause, void *Unused) {
  if (Cause->si_code == SI_KERNEL)
    ++FromInterval;
  else if (Cause->si_code == SI_TIMER && Cause->si_value.sival_int == 7)
    ++FromTimer;
  else
    _exit(70);
}

APART void ownTimers(void) {
  const struct sigaction Action = {.sa_sigaction = onProfilingSignal,
                                   .sa_flags = SA_SIGINFO};
  sigaction(SIGPROF, &Action, NULL);
  sigaction(SIGRTMIN, &Action, NULL);
  struct itimerval Interval;
  REQUIRE(!getitimer(ITIMER_PROF, &Interval) &&
          !timerisset(&Interval.it_value));
  Interval = (struct itimerval){{0, 10000}, {0, 10000}};
  REQUIRE(!setitimer(ITIMER_PROF, &Interval, NULL));

  timer_t Timer;
  struct sigevent Event = {.sigev_notify = SIGEV_SIGNAL,
                           .sigev_signo = SIGRTMIN,
                           .sigev_value.sival_int = 7};
  const struct itimerspec Period = {{0, 10000000}, {0, 10000000}};
  REQUIRE(!timer_create(CLOCK_THREAD_CPUTIME_ID, &Event, &Timer) &&
          !timer_settime(Timer, 0, &Period, NULL));
  COMPUTE_MS(80);
  while (FromInterval < 5 || FromTimer < 5)
    EFFECT();
}

APART void *member(void *Unused) {
  COMPUTE_MS(80);
  return Unused;
}

/// libc signals every thread to change its group, and waits for each to answer.
APART void changingGroup(void) {
  pthread_t Thread;
  REQUIRE(!pthread_create(&Thread, NULL, member, NULL));
  do {
    REQUIRE(setgid(getgid()) == 0);
    usleep(1000);
  } while (pthread_tryjoin_np(Thread, NULL));
}

/// A signal that is pending after exec would kill the process, which has no
/// handler yet.
APART void execing(void) {
  const char *Done = getenv("ROUNDS_DONE");
  const int Rounds = Done ? atoi(Done) : 0;
  COMPUTE_MS(1);
  if (Rounds == 40)
    return;
  char Next[16];
  snprintf(Next, sizeof Next, "%d", Rounds + 1);
  setenv("ROUNDS_DONE", Next, 1);
  execl("/proc/self/exe", "app", "execing", NULL);
  _exit(70);
}

enum { Crowd = 48 };
static pthread_barrier_t Gathered;

APART void *attendee(void *Unused) {
  TIMES(2) pthread_barrier_wait(&Gathered);
  return Unused;
}

APART void crowding(void) {
  pthread_t Threads[Crowd];
  pthread_barrier_init(&Gathered, NULL, Crowd + 1);
  TIMES(Crowd) REQUIRE(!pthread_create(&Threads[Round], NULL, attendee, NULL));
  pthread_barrier_wait(&Gathered);
  timer_t Timer;
  TIMES(Crowd / 3) REQUIRE(!timer_create(CLOCK_MONOTONIC, NULL, &Timer));
  pthread_barrier_wait(&Gathered);
  TIMES(Crowd) pthread_join(Threads[Round], NULL);
}

APART void pooled(int Started, int End) {
  char Byte = 0;
  exit(write(Started, &Byte, 1) != 1 || read(End, &Byte, 1));
}

APART void pooling(void) {
  int Started[2], End[2];
  char Byte;
  REQUIRE(!pipe(Started) && !pipe(End));
  TIMES(Crowd) {
    if (!fork() && !close(End[1]))
      pooled(Started[1], End[0]);
    REQUIRE(read(Started[0], &Byte, 1) == 1);
  }
  timer_t Timer;
  TIMES(Crowd / 3) REQUIRE(!timer_create(CLOCK_MONOTONIC, NULL, &Timer));
  close(End[1]);
  while (wait(NULL) > 0)
    EFFECT();
}

int main(int Count, char **Arguments) {
  MODE(waiting);
  MODE(catching);
  MODE(blocking);
  MODE(listingDescriptors);
  MODE(ownTimers);
  MODE(changingGroup);
  MODE(execing);
  MODE(crowding);
  MODE(pooling);
  return 64;
}
