// One pointer leads into a library, and one to profiled code.

#include "test/e2e/programs/Program.h"

int compress(int Span);

APART int store(int Span) { return Span; }
APART void encode(int (*volatile Codec)(int)) { Codec(120); }

int main(void) {
  encode(compress);
  encode(store);
}
