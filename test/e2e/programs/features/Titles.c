// A server whose children write titles over their arguments, as PostgreSQL's
// do. The parent only cuts its own first argument short.

#include "test/e2e/programs/Program.h"

#include <libgen.h>

APART static void serve(void) { EFFECT(); }

int main(int Count, char **Arguments) {
  const size_t Room = strchr(Arguments[Count - 1], 0) - Arguments[0];
  TIMES(20) {
    if (fork() != 0) {
      wait(NULL);
      continue;
    }
    memset(Arguments[0], Round ? 0 : ' ', Room);
    if (Round)
      snprintf(Arguments[0], Room, "app: client %ld", Round);
    else
      memcpy(Arguments[0], "app: writer", strlen("app: writer"));
    serve();
    return 0;
  }
  COMPUTE_MS(100);
  return !dirname(Arguments[0]);
}
