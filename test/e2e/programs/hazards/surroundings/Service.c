// What services do that bears on where their dumps can go.

#include "test/e2e/programs/Modes.h"

#include <dwell.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

enum { Nobody = 65534 };

static void serve(void) { TIMES(100) work(); }

static void clearUmask(void) { umask(0); }

static void dumpToChosenName(void) { SAY("%d\n", dwell_dump("chosen.dwell")); }

/// Leaves a dump as root, and then serves as another user in three processes.
static void dropRoot(void) {
  REQUIRE(!dwell_dump(NULL));
  REQUIRE(!setgid(Nobody) && !setuid(Nobody));
  TIMES(2) if (!fork()) {
    serve();
    exit(0);
  }
  serve();
  while (wait(NULL) > 0)
    EFFECT();
}

/// Goes on until its input ends.
static void dropRootAndLinger(void) {
  char Byte;
  REQUIRE(!setgid(Nobody) && !setuid(Nobody));
  serve();
  SAY("started\n");
  while (read(STDIN_FILENO, &Byte, 1) > 0)
    EFFECT();
}

#define REFUSE(Call)                                                           \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, Call, 0, 1),                             \
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)

/// Forbids the calls that a dump can do without.
static void dumpThriceInSandbox(void) {
  struct sock_filter Code[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
                               REFUSE(SYS_flock),
                               REFUSE(SYS_unlinkat),
                               REFUSE(SYS_geteuid),
                               REFUSE(SYS_statfs),
                               REFUSE(SYS_fchmod),
                               BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  struct sock_fprog Program = {sizeof Code / sizeof *Code, Code};
  REQUIRE(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  REQUIRE(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &Program));
  TIMES(2) REQUIRE(!dwell_dump(NULL));
  serve();
}

static long (*volatile LibcsSyscall)(long, ...);

/// It runs before the runtime puts its stand-ins in place.
__attribute__((no_profile_instrument_function)) static void takeLibcs(void) {
  LibcsSyscall = syscall;
}
__attribute__((used, section(".preinit_array"))) static void (*const First)(
    void) = takeLibcs;

static void exitUnseen(void) { LibcsSyscall(SYS_exit_group, 0); }

static void getKilled(void) { raise(SIGKILL); }
static void getStopSignal(void) { raise(SIGTERM); }

int main(int Count, char **Arguments) {
  MODE(serve);
  MODE(clearUmask);
  MODE(dumpToChosenName);
  MODE(dropRoot);
  MODE(dropRootAndLinger);
  MODE(dumpThriceInSandbox);
  MODE(exitUnseen);
  MODE(getKilled);
  MODE(getStopSignal);
  return 64;
}
