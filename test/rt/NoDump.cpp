// A program that links the runtime profiles itself. These want no file of it.

#include "rt/Settings.h"

[[gnu::constructor]] static void discardDump() {
  dwell::TheSettings.Out = "/dev/null";
}
