// Each case calls work() 100,000 times and then ends in its own way.

#include "test/e2e/programs/Modes.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

static int *volatile Nowhere;
static volatile int IsEndless = 1;

static void handle(int Signal, void (*Handler)(int), int Flags) {
  const struct sigaction Action = {.sa_handler = Handler, .sa_flags = Flags};
  REQUIRE(!sigaction(Signal, &Action, NULL));
}

APART static void descend(void) {
  if (IsEndless)
    descend();
  EFFECT();
}

static void *overflow(void *Unused) {
  descend();
  return Unused;
}

static void useSmallSignalStack(void) {
  const size_t Guard = 1 << 16, Size = sysconf(_SC_MINSIGSTKSZ) + 4096;
  char *Pages = mmap(NULL, Guard + Size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const stack_t Stack = {.ss_sp = Pages + Guard, .ss_size = Size};
  REQUIRE(!mprotect(Pages, Guard, PROT_NONE) && !sigaltstack(&Stack, NULL));
}

static void note(int Signal) {
  const char Letter = (char)('A' + Signal);
  REQUIRE(write(STDOUT_FILENO, &Letter, 1) == 1);
}

static void resetAndRaise(int Signal) {
  note(Signal);
  signal(Signal, SIG_DFL);
  raise(Signal);
}

static void killAgain(int Signal) { kill(getpid(), Signal); }
static void leave(int Signal) { _exit(Signal); }

static void *exitAtOnce(void *Unused) {
  exit(3);
  return Unused;
}

static void *crash(void *Unused) {
  *Nowhere = 1;
  return Unused;
}

/// Leaves SIGTERM pending, and returns a mask that unblocks it.
static sigset_t holdTermination(void) {
  sigset_t Held, Before;
  sigemptyset(&Held);
  sigaddset(&Held, SIGTERM);
  sigprocmask(SIG_BLOCK, &Held, &Before);
  kill(getpid(), SIGTERM);
  return Before;
}

static void overflowOnThread(void) { ON_THREADS(1, overflow); }
static void crashOnManyThreads(void) { ON_THREADS(8, crash); }

static void reraise(void) {
  handle(SIGSEGV, resetAndRaise, 0);
  *Nowhere = 1;
}

static void oneShotThenRaise(void) {
  handle(SIGINT, note, SA_RESETHAND);
  raise(SIGINT);
  raise(SIGINT);
}

static void oneShotThenKill(void) {
  handle(SIGTERM, killAgain, SA_RESETHAND);
  kill(getpid(), SIGTERM);
}

static void oneShotThenFault(void) {
  handle(SIGSEGV, note, SA_RESETHAND);
  *Nowhere = 1;
}

static void abortPastHandler(void) {
  handle(SIGABRT, note, 0);
  abort();
}

static struct sigaction BeforeLibrary, BeforeProgram;

static void libraryHandler(int Signal) {
  note(1);
  BeforeLibrary.sa_handler(Signal);
}

static void programHandler(int Signal) {
  note(2);
  BeforeProgram.sa_handler(Signal);
}

/// Each handler calls the one that it replaced. The second is installed through
/// a pointer, as by an unprofiled library.
static void abortDownAChain(void) {
  __typeof__(sigaction) *volatile Unseen = sigaction;
  handle(SIGABRT, note, 0);
  Unseen(SIGABRT, &(struct sigaction){.sa_handler = libraryHandler},
         &BeforeLibrary);
  sigaction(SIGABRT, &(struct sigaction){.sa_handler = programHandler},
            &BeforeProgram);
  abort();
}

static void inSigsuspend(void) {
  const sigset_t Open = holdTermination();
  sigsuspend(&Open);
  SAY("survived");
}

static void inPpoll(void) {
  const sigset_t Open = holdTermination();
  ppoll(NULL, 0, NULL, &Open);
  SAY("survived");
}

static void realTimeSignal(void) { kill(getpid(), SIGRTMIN + 1); }

static void brokenPipe(void) {
  int Ends[2];
  REQUIRE(!pipe(Ends) && !close(Ends[0]));
  REQUIRE(write(Ends[1], "x", 1) == 1);
}

static void abortOnSmallStack(void) {
  useSmallSignalStack();
  abort();
}

static void exitOnSmallStack(void) {
  useSmallSignalStack();
  handle(SIGSEGV, leave, SA_ONSTACK);
  descend();
}

static void exitOnSmallThread(void) {
  pthread_attr_t Small;
  pthread_t Thread;
  pthread_attr_init(&Small);
  pthread_attr_setstacksize(&Small, PTHREAD_STACK_MIN);
  REQUIRE(!pthread_create(&Thread, &Small, exitAtOnce, NULL));
  pthread_join(Thread, NULL);
}

static void exitSystemCall(void) { syscall(SYS_exit, 4); }

static void exitThroughPointer(void) {
  void (*volatile Exit)(int) = _exit;
  Exit(5);
}

static void outOfDescriptors(void) {
  const struct rlimit Few = {32, 32};
  REQUIRE(!setrlimit(RLIMIT_NOFILE, &Few));
  while (open("/dev/null", O_RDONLY) >= 0)
    EFFECT();
  exit(errno);
}

int main(int Count, char **Arguments) {
  WORK();
  MODE(overflowOnThread);
  MODE(crashOnManyThreads);
  MODE(reraise);
  MODE(oneShotThenRaise);
  MODE(oneShotThenKill);
  MODE(oneShotThenFault);
  MODE(abortPastHandler);
  MODE(abortDownAChain);
  MODE(inSigsuspend);
  MODE(inPpoll);
  MODE(realTimeSignal);
  MODE(brokenPipe);
  MODE(abortOnSmallStack);
  MODE(exitOnSmallStack);
  MODE(exitOnSmallThread);
  MODE(exitSystemCall);
  MODE(exitThroughPointer);
  MODE(outOfDescriptors);
  return 64;
}
