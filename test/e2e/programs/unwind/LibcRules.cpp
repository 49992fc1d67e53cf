// With an argument it prints the path of its libc. Otherwise it reads readelf's
// rows for that file, and compares the runtime's rule with each.

#include <dlfcn.h>
#include <string.h>

#include "Trace.h"
#include "rt/sampling/Modules.h"
#include "rt/unwind/Rule.h"

using namespace dwell;

namespace {

#ifdef __x86_64__
const char *const Names[] = {"rax", "rdx", "rcx", "rbx", "rsi", "rdi",
                             "rbp", "rsp", "r8",  "r9",  "r10", "r11",
                             "r12", "r13", "r14", "r15"};
const char *nameOf(unsigned Register) { return Names[Register]; }
#else
const char *nameOf(unsigned Register) {
  static char Name[8];
  sprintf(Name, "x%u", Register);
  return Register == StackPointer ? "sp" : Name;
}
#endif

/// readelf writes `u` both for a register that is undefined and for one that
/// has no rule yet.
bool isWritten(Saved Place, const char *Cell,
               uint64_t ReturnColumn = UINT64_MAX) {
  switch (Place.Way) {
  case Saved::InFrame:
    return Cell[0] == 'c' && atoi(Cell + 1) == Place.Offset;
  case Saved::InRegister:
    if (Place.Register == ReturnColumn)
      return Cell[0] == 'u' || Cell[0] == 's';
    return Cell[0] == 'r' && atoi(Cell + 1) == Place.Register;
  case Saved::NearRegister:
    return !strcmp(Cell, "exp");
  default:
    return Cell[0] == 'u' || Cell[0] == 's';
  }
}

} // namespace

int main(int Count, char **) {
  Dl_info Libc;
  dladdr(dlsym(RTLD_NEXT, "qsort"), &Libc);
  if (Count > 1)
    return puts(Libc.dli_fname) < 0;
  static LocatingSpace Space;
  Copier None = {};
  LoadedModule Home;
  EXPECT(locate(reinterpret_cast<uintptr_t>(Libc.dli_saddr), false, None, Space,
                Home));
  unsigned Rows = 0;
  uintptr_t Address;
  char Frame[32], Return[32], FrameCell[32], BaseCell[32], Ours[32];
  while (scanf("%lx %31s %31s %31s %31s", &Address, Frame, Return, FrameCell,
               BaseCell) == 5) {
    FunctionRecord Function;
    EXPECT(findFunction(Home.Tables, Home.Bias + Address, Function));
    const Rule Found =
        ruleAt(Home.Tables.Memory, Function, Home.Bias + Address);
    if (Found.Kind == Rule::Signal)
      continue;
    sprintf(Ours, "%s%+d", nameOf(Found.Base), Found.Offset);
    if (Found.Kind == Rule::Unknown ||
        (strcmp(Frame, "exp") != 0 && strcmp(Frame, Ours) != 0) ||
        !isWritten(Found.ReturnAddress, Return, Function.ReturnColumn) ||
        !isWritten(Found.CallersFramePointer, FrameCell) ||
        !isWritten(Found.CallersBasePointer, BaseCell))
      printf("differs at %lx\n", Address);
    ++Rows;
  }
  EXPECT(Rows > 10'000);
}
