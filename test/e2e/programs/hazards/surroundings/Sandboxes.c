// Programs that restrict themselves. The functions that go through a pointer
// stand for code that goes past libc, whose calls dwell does not see.

#include "test/e2e/programs/Modes.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

enum { Nobody = 65534, Unused = 54329 };

static int (*volatile UnseenPrctl)(int, ...);
static int (*volatile UnseenSetuid)(uid_t);

/// It runs before the runtime puts its stand-ins in place.
__attribute__((no_profile_instrument_function)) static void takeLibcs(void) {
  UnseenPrctl = prctl;
  UnseenSetuid = setuid;
}
__attribute__((used, section(".preinit_array"))) static void (*const First)(
    void) = takeLibcs;

#define LOAD_NUMBER                                                            \
  BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr))
#define ON(Call, Action)                                                       \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, Call, 0, 1), OTHERWISE(Action)
#define OTHERWISE(Action) BPF_STMT(BPF_RET | BPF_K, Action)

#define INSTALL(Prctl, ...)                                                    \
  do {                                                                         \
    struct sock_filter Code[] = {LOAD_NUMBER, __VA_ARGS__};                    \
    struct sock_fprog Program = {sizeof Code / sizeof *Code, Code};            \
    REQUIRE(!Prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));                          \
    REQUIRE(!Prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &Program));            \
  } while (0)

/// Succeeds once all threads have the same rights, and fails after half a
/// minute.
static void expectEqualRights(void) {
  REQUIRE(!system("for i in $(seq 600); do test $(grep -hE "
                  "'^(Uid|CapBnd|NoNewPrivs|Seccomp):' "
                  "/proc/$PPID/task/*/status | sort -u | wc -l) = 4 && exit; "
                  "sleep 0.05; done; exit 1"));
}

APART static void sandboxed(void) { TIMES(10) WORK(); }

static void forbidThreads(void) {
  INSTALL(prctl, ON(SYS_clone, SECCOMP_RET_KILL_PROCESS),
          ON(SYS_timer_create, SECCOMP_RET_KILL_PROCESS),
          OTHERWISE(SECCOMP_RET_ALLOW));
  sandboxed();
}

static void allowOnlyOutput(void) {
  INSTALL(prctl, ON(SYS_write, SECCOMP_RET_ALLOW),
          ON(SYS_exit_group, SECCOMP_RET_ALLOW),
          OTHERWISE(SECCOMP_RET_KILL_PROCESS));
  sandboxed();
  REQUIRE(write(STDOUT_FILENO, "done\n", 5) == 5);
}

static void refuseFiles(void) {
  INSTALL(prctl, ON(SYS_openat, SECCOMP_RET_ERRNO | EPERM),
          OTHERWISE(SECCOMP_RET_ALLOW));
  sandboxed();
}

static void dieInSandbox(void) {
  INSTALL(prctl, ON(SYS_tgkill, SECCOMP_RET_ERRNO | EPERM),
          ON(SYS_rt_tgsigqueueinfo, SECCOMP_RET_ERRNO | EPERM),
          OTHERWISE(SECCOMP_RET_ALLOW));
  kill(getpid(), SIGTERM);
}

static void enterStrictMode(void) {
  // The kernel refuses strict mode to a process that has a filter, as in a
  // container.
  if (!prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT))
    sandboxed();
  syscall(SYS_exit, 7);
}

static void askWhetherSeccompExists(void) {
  REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL) == -1);
  REQUIRE(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, (void *)8) == -1);
  struct sock_filter Endless[] = {LOAD_NUMBER};
  struct sock_fprog Program = {1, Endless};
  REQUIRE(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &Program) == -1);
  // The second page is mapped, but cannot be read.
  const size_t PageBytes = sysconf(_SC_PAGESIZE);
  char *Pages =
      mmap(NULL, 2 * PageBytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char *Closed = Pages + PageBytes;
  REQUIRE(!mprotect(Closed, PageBytes, PROT_NONE));
  REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, Closed) == -1);
  struct sock_fprog RunsOver = {2, (struct sock_filter *)Closed - 1};
  REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &RunsOver) == -1);
  sandboxed();
}

/// Both requests would have ended samples and dumps for signals.
static void crashAfterRefusals(void) {
  struct sock_filter Code[] = {OTHERWISE(SECCOMP_RET_KILL_PROCESS)};
  struct sock_fprog Program = {1, Code};
  REQUIRE(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, -1, &Program) == -1);
  INSTALL(prctl, OTHERWISE(SECCOMP_RET_ALLOW));
  REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT) == -1);
  sandboxed();
  COMPUTE_MS(80);
  abort();
}

/// Runs the program again under a filter that allows only what systemd's
/// @system-service does without @resources and @privileged, as far as libc and
/// the runtime use it.
static void startAsService(void) {
#define ALLOW(Name) ON(SYS_##Name, SECCOMP_RET_ALLOW)
  INSTALL(UnseenPrctl, ALLOW(read), ALLOW(write), ALLOW(close), ALLOW(openat),
          ALLOW(fstat), ALLOW(newfstatat), ALLOW(pread64), ALLOW(lseek),
          ALLOW(mmap), ALLOW(munmap), ALLOW(mprotect), ALLOW(madvise),
          ALLOW(brk), ALLOW(execve), ALLOW(exit), ALLOW(exit_group),
          ALLOW(clone), ALLOW(wait4), ALLOW(futex), ALLOW(set_tid_address),
          ALLOW(set_robust_list), ALLOW(rseq), ALLOW(getrandom),
          ALLOW(prlimit64), ALLOW(prctl), ALLOW(getpid), ALLOW(getppid),
          ALLOW(gettid), ALLOW(getuid), ALLOW(geteuid), ALLOW(getcwd),
          ALLOW(uname), ALLOW(getrusage), ALLOW(capget), ALLOW(clock_gettime),
          ALLOW(clock_nanosleep), ALLOW(nanosleep), ALLOW(rt_sigaction),
          ALLOW(rt_sigprocmask), ALLOW(rt_sigpending), ALLOW(rt_sigreturn),
          ALLOW(rt_sigtimedwait), ALLOW(rt_tgsigqueueinfo), ALLOW(sigaltstack),
          ALLOW(tgkill), ALLOW(timer_create), ALLOW(timer_settime),
          ALLOW(timer_delete), ALLOW(close_range), ALLOW(readlinkat),
          ALLOW(renameat2), ALLOW(unlinkat), ALLOW(flock), ALLOW(fcntl),
          ALLOW(getdents64), ALLOW(fchmod), ALLOW(statfs), ALLOW(umask),
#ifdef __x86_64__
          ALLOW(access), ALLOW(arch_prctl),
#else
          ALLOW(faccessat),
#endif
          OTHERWISE(SECCOMP_RET_KILL_PROCESS));
  execl("/proc/self/exe", "app", "serve", NULL);
}

static void serve(void) {
  sandboxed();
  if (!fork()) {
    usleep(60000);
    raise(SIGTERM);
  }
  int Status = -1;
  wait(&Status);
  SAY("%#x\n", Status);
}

static void dumpWithoutDescriptors(void) {
  int dwell_dump(const char *)
      __attribute__((weak)); // NOLINT(readability-identifier-naming)
  const struct rlimit Few = {32, 32};
  REQUIRE(!setrlimit(RLIMIT_NOFILE, &Few));
  while (dup(STDOUT_FILENO) >= 0)
    EFFECT();
  REQUIRE(!dwell_dump("asked.dwell") && !dwell_dump(NULL));
  raise(SIGKILL);
}

static void forbidCounter(void) {
  SAY("%d\n", prctl(PR_SET_TSC, PR_TSC_SIGSEGV));
  sandboxed();
  usleep(30000);
}

static void filterUnseen(void) {
  INSTALL(UnseenPrctl, ON(SYS_timer_create, SECCOMP_RET_KILL_PROCESS),
          OTHERWISE(SECCOMP_RET_ALLOW));
  expectEqualRights();
  sandboxed();
  if (!fork())
    exit(0);
  int Status = -1;
  wait(&Status);
  SAY("%#x\n", Status);
}

/// The child comes before dwell's thread can have noticed the filter.
static void forkAtOnceUnseen(void) {
  INSTALL(UnseenPrctl, ON(SYS_timer_create, SECCOMP_RET_KILL_PROCESS),
          ON(SYS_close_range, SECCOMP_RET_KILL_PROCESS),
          OTHERWISE(SECCOMP_RET_ALLOW));
  if (!fork()) {
    sandboxed();
    usleep(50000);
    exit(0);
  }
  int Status = -1;
  wait(&Status);
  SAY("%#x\n", Status);
}

static void dropRootUnseen(void) {
  REQUIRE(!UnseenSetuid(Nobody) && !UnseenPrctl(PR_SET_DUMPABLE, 1));
  expectEqualRights();
  sandboxed();
}

static void fillProcessLimit(void) {
  enum { Workers = 8 };
  const struct rlimit Limit = {Workers + 2, Workers + 2};
  REQUIRE(!setuid(Unused) && !setrlimit(RLIMIT_NPROC, &Limit));
  int Started[2], End[2];
  char Byte = 0;
  REQUIRE(!pipe(Started) && !pipe(End));
  TIMES(Workers) {
    const pid_t Child = fork();
    REQUIRE(Child >= 0);
    if (!Child) {
      close(End[1]);
      WORK();
      exit(write(Started[1], &Byte, 1) != 1 || read(End[0], &Byte, 1));
    }
    REQUIRE(read(Started[0], &Byte, 1) == 1);
  }
  close(End[1]);
  while (wait(NULL) > 0)
    EFFECT();
}

/// Ends by SIGKILL once a checkpoint holds the calls of `sandboxed`.
static void dieAfterCheckpoint(void) {
  sandboxed();
  REQUIRE(
      !system("for i in $(seq 600); do grep -qs '[[,]1000000,' ./*.dwell && "
              "exit; sleep 0.05; done; exit 1"));
  raise(SIGKILL);
}

static void forbidCoreDumps(void) {
  REQUIRE(!prctl(PR_SET_DUMPABLE, 0));
  dieAfterCheckpoint();
}

static void oneWorkerUnderALimit(void) {
  const struct rlimit Limit = {2048, 2048};
  REQUIRE(!setuid(Unused + 1) && !setrlimit(RLIMIT_NPROC, &Limit));
  if (!fork())
    dieAfterCheckpoint();
  int Status = -1;
  wait(&Status);
  SAY("%d\n", Status);
}

/// It forks as fast as it can, up to 85% of the limit.
static void poolUnderALimit(void) {
  enum { Workers = 340 };
  const struct rlimit Limit = {400, 400};
  int End[2];
  char Byte;
  REQUIRE(!setuid(Unused + 2) && !setrlimit(RLIMIT_NPROC, &Limit) &&
          !pipe(End));
  TIMES(Workers) {
    const pid_t Child = fork();
    REQUIRE(Child >= 0);
    if (!Child)
      _exit(close(End[1]) || read(End[0], &Byte, 1));
  }
  close(End[1]);
  while (wait(NULL) > 0)
    EFFECT();
}

static void changeRoot(void) {
  REQUIRE(!chroot("jail") && !chdir("/"));
  sandboxed();
}

APART static double half(double Value) { return Value / 2; }

static void passFloatsInNewNamespace(void) {
  static volatile double Three = 3;
  const long Child =
      syscall(SYS_clone, CLONE_NEWUSER | CLONE_NEWPID | SIGCHLD, 0, 0, 0, 0);
  if (!Child)
    exit(half(Three) != 1.5);
  int Status = 0;
  wait(&Status);
  SAY("%#x\n", Status);
}

#ifdef WITH_LIBSECCOMP
// NOLINTBEGIN(readability-identifier-naming)
void *seccomp_init(unsigned Otherwise);
int seccomp_rule_add(void *Context, unsigned Action, int Call,
                     unsigned Conditions, ...);
int seccomp_load(void *Context);
// NOLINTEND(readability-identifier-naming)

static void useLibseccomp(void) {
  void *Context = seccomp_init(SECCOMP_RET_ALLOW);
  REQUIRE(!seccomp_rule_add(Context, SECCOMP_RET_KILL_PROCESS, SYS_clone, 0));
  REQUIRE(!seccomp_rule_add(Context, SECCOMP_RET_KILL_PROCESS, SYS_madvise, 0));
  REQUIRE(!seccomp_load(Context));
  sandboxed();
}
#endif

int main(int Count, char **Arguments) {
  WORK();
  MODE(forbidThreads);
  MODE(allowOnlyOutput);
  MODE(refuseFiles);
  MODE(dieInSandbox);
  MODE(enterStrictMode);
  MODE(askWhetherSeccompExists);
  MODE(crashAfterRefusals);
  MODE(startAsService);
  MODE(serve);
  MODE(dumpWithoutDescriptors);
  MODE(oneWorkerUnderALimit);
  MODE(poolUnderALimit);
  MODE(forbidCounter);
  MODE(filterUnseen);
  MODE(forkAtOnceUnseen);
  MODE(dropRootUnseen);
  MODE(fillProcessLimit);
  MODE(forbidCoreDumps);
  MODE(changeRoot);
  MODE(passFloatsInNewNamespace);
#ifdef WITH_LIBSECCOMP
  MODE(useLibseccomp);
#endif
  return 64;
}
