// Uses marks and API in a build that has neither clang nor the runtime.

#include <dwell.h>

DWELL_EXTERNAL int answer() { return 42; }
DWELL_SKIP int half(int Value) { return Value / 2; }

DWELL_LINES int main() {
  dwell::Phase Whole("whole", nullptr);
  dwell_count("answers", 1);
  dwell_note_alloc("block", 6);
  dwell_note_free("block");
  dwell_reset();
  return half(DWELL_EXTERNAL_CALL(answer()));
}
