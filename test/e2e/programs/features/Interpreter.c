// Puts a script's functions in the tree, directly and from hooks.

#include "test/e2e/programs/Program.h"

#include <dwell.h>

static dwell_call Pending;

APART void native(void) { EFFECT(); }
APART void onEnter(void) {
  Pending = dwell_start_call(dwell_site_for("init", "game.lua", 1));
}
APART void onLeave(void) { dwell_finish_call(Pending); }

int main(void) {
  onEnter();
  native();
  onLeave();

  TIMES(4) {
    dwell_call Update =
        dwell_start_call(dwell_site_for("update", "game.lua", 27));
    native();
    dwell_call Send =
        dwell_start_nested_call(dwell_site_for("net.send", "", 0));
    BUSY_MS(20);
    dwell_finish_nested_call(Send);
    dwell_finish_call(Update);
  }

  TIMES(20000) {
    char Name[24];
    snprintf(Name, sizeof Name, "chunk %ld", Round);
    dwell_finish_call(dwell_start_call(dwell_site_for(Name, "=stdin", 1)));
  }
}
