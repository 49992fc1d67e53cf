// Reads each input as a module's unwind tables, as one function's instructions,
// and as machine code, and follows the rules that result over the input as a
// stack. The sanitizers catch any read outside it.

#include <cstdlib>
#include <initializer_list>

#include "rt/unwind/MachineCode.h"
#include "rt/unwind/Registers.h"

using namespace dwell;

namespace {

void follow(const Rule &How, const Reader &Memory) {
  if (How.Kind != Rule::Direct && How.Kind != Rule::Indirect)
    return;
  if (How.Base >= NumRegisters)
    abort();
  // Every register points to the middle of the input.
  ucontext_t Context;
  for (size_t I = 0; I < sizeof Context / sizeof(uintptr_t); ++I)
    reinterpret_cast<uintptr_t *>(&Context)[I] =
        Memory.Safe.Start + Memory.Safe.Bytes / 2;
  Registers Frame;
  Frame.takeFrom(Context);
  if (Frame.step(How, Memory) && Frame.step(How, Memory))
    Frame.stepOverSignal(Memory);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Bytes, size_t Size) {
  const auto Start = reinterpret_cast<uintptr_t>(Bytes);
  const Reader Memory = {{Start, Size}, nullptr};

  // The seed's code lies in the page before its tables.
  for (uintptr_t Address = Start - SmallestPage;
       Address < Start - SmallestPage + 512; Address += 61)
    if (FunctionRecord Found; findFunction({Memory, Start}, Address, Found)) {
      if (!Found.Code.holds(Address))
        abort();
      follow(ruleAt(Memory, Found, Address), Memory);
    }

  // The instructions claim to go on after the input has ended.
  constexpr uint64_t StackUnit = -8, ReturnColumn = 16;
  const size_t Shared = Size / 4;
  follow(ruleAt(Memory,
                {{0, 1000},
                 {Start, Shared},
                 {Start + Shared, Size - Shared + Size % 2},
                 1,
                 StackUnit,
                 ReturnColumn,
                 static_cast<uint8_t>(Size),
                 false},
                999),
         Memory);

  for (const uintptr_t Address : {Start, Start + Size / 2, Start + Size}) {
    followsCall(Memory, Address);
    follow(ruleFromCode(Memory, Address), Memory);
  }
  return 0;
}
