// An interpreter's way with errors, for a build without probes.

#include <setjmp.h>

static jmp_buf Handler;

void protectedCall(void (*Body)(void)) {
  if (!setjmp(Handler))
    Body();
}

void raiseError(void) { longjmp(Handler, 1); }
