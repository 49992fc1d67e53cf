// Does nothing but blocking system calls, each through a wrapper of one line.

#include "test/e2e/programs/Program.h"

#include <sys/socket.h>
#include <sys/wait.h>

APART int put(int File) { return write(File, "", 1) == 1; }

APART int get(int File) {
  char Byte;
  return read(File, &Byte, 1) == 1;
}

int main(void) {
  int Ends[2];
  REQUIRE(!socketpair(AF_UNIX, SOCK_STREAM, 0, Ends));
  if (!fork()) {
    close(Ends[0]);
    while (get(Ends[1]))
      usleep(50), put(Ends[1]);
    return 0;
  }
  close(Ends[1]);
  TIMES(5000) REQUIRE(put(Ends[0]) && get(Ends[0]));
  close(Ends[0]);
  wait(NULL);
}
