// Does what each letter on its input says, and then prints a dot. It fails if a
// wait is ever interrupted. Processes that it leaves running end with it.

#include "test/e2e/programs/Program.h"

#include <dwell.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/epoll.h>

static char *Program;
/// A process that stays reads the first until the server's end closes it.
static int Lifeline[2];

APART void warmUp(void) { EFFECT(); }
APART void serve(void) { EFFECT(); }
APART void errand(void) { EFFECT(); }

APART void compute(void) { COMPUTE_MS(200); }

DWELL_TIMED void nap(int Ms) { usleep(1000 * Ms); }

static INLINED void acknowledge(void) { REQUIRE(write(1, ".", 1) == 1); }

static INLINED void stay(int Descriptor) {
  acknowledge();
  REQUIRE(poll(&(struct pollfd){Descriptor, POLLIN, 0}, 1, -1) == 1);
  exit(0);
}

static void *serveOnThread(void *Unused) {
  pthread_setname_np(pthread_self(), "side");
  serve();
  return Unused;
}

static INLINED void spawn(char *Role) {
  pid_t Child;
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_adddup2(&Actions, Lifeline[0], 0);
  REQUIRE(!posix_spawn(&Child, Program, &Actions, NULL,
                       (char *[]){Program, Role, NULL}, environ));
}

/// Returns whether the letter is acknowledged by another process or program.
static INLINED int obeyInChild(char Letter) {
  if (fork()) {
    if (Letter != 'w')
      wait(NULL);
    return Letter == 'w' || Letter == 'd';
  }
  close(Lifeline[1]);
  if (Letter == 'd' && fork())
    exit(0);
  errand();
  if (Letter == 'k')
    raise(SIGKILL);
  if (Letter == 'e')
    execl(Program, Program, "short", NULL);
  if (Letter == 'w' || Letter == 'd')
    stay(Lifeline[0]);
  exit(0);
}

static INLINED void obey(char Letter) {
  if (Letter == 's')
    serve();
  else if (Letter == 'c')
    compute();
  else if (Letter == 'n' || Letter == 'N')
    nap(Letter == 'n' ? 1 : 60);
  else if (Letter == 't')
    ON_THREADS(1, serveOnThread);
  else if (Letter == 'r')
    dwell_reset();
  else if (Letter == 'u')
    REQUIRE(!setresuid(-1, geteuid(), -1));
  else if (Letter == 'x')
    execl(Program, Program, "again", NULL);
  else if (Letter == 'p')
    spawn("short"), wait(NULL);
  else if (Letter == 'l')
    return spawn("long");
  else if (Letter == 'q')
    acknowledge(), exit(0);
  else if (obeyInChild(Letter))
    return;
  acknowledge();
}

int main(int Count, char **Arguments) {
  Program = Arguments[0];
  const char Role = Count > 1 ? Arguments[1][0] : 0;
  if (Role == 's' || Role == 'l') {
    errand();
    if (Role == 'l')
      stay(0);
    return 0;
  }
  REQUIRE(!pipe2(Lifeline, O_CLOEXEC));
  TIMES(Role ? 0 : 1000) warmUp();
  const int Queue = epoll_create1(EPOLL_CLOEXEC);
  struct epoll_event Event = {EPOLLIN};
  REQUIRE(!epoll_ctl(Queue, EPOLL_CTL_ADD, 0, &Event));
  acknowledge();
  for (char Letter;; obey(Letter)) {
    REQUIRE(epoll_wait(Queue, &Event, 1, -1) == 1);
    if (read(0, &Letter, 1) != 1)
      return 0;
  }
}
