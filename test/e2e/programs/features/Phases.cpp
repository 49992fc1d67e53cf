// Phases that nest, cross function boundaries and end by an exception.

#include "test/e2e/programs/Program.h"

#include <dwell.h>
#include <string>

APART void enterLexer() { dwell_phase_begin("lex", nullptr); }
APART void leaveLexer() { dwell_phase_end("lex"); }

void translate(const std::string &File) {
  dwell::Phase Whole("translate", File.c_str());
  enterLexer();
  BUSY_MS(30);
  leaveLexer();
  BUSY_MS(20);
  throw 1;
}

int main() {
  for (const char *File : {"one.src", "two.src"}) {
    try {
      translate(File);
    } catch (int) {
    }
  }
  enterLexer();
  leaveLexer();
  BUSY_MS(40);
}
