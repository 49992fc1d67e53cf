#include "rt/unwind/MachineCode.h"

namespace dwell {
namespace {

#ifdef __x86_64__

/// These two give the rule at a function's first instruction.
constexpr int32_t PushedByCall = 8;
constexpr Saved ReturnAtEntry = {Saved::InFrame, 0, -PushedByCall};

/// The size of an instruction with the opcode 0xff, without its prefixes.
unsigned sizeOfIndirect(uint8_t ModRm, uint8_t Sib) {
  const unsigned Mode = ModRm >> 6;
  if (Mode == 3)
    return 2;
  const bool HasSib = (ModRm & 7) == 4;
  const bool HasNoBase = Mode == 0 && ((HasSib ? Sib : ModRm) & 7) == 5;
  return 2 + HasSib + (Mode == 1 ? 1 : Mode == 2 || HasNoBase ? 4 : 0);
}

bool hasNoFrame(const Reader &Code, uintptr_t Address) {
  // The constants are little-endian, so an instruction's first byte is last.
  constexpr uint32_t EndBranch = 0xfa1e0ff3, BoundsPrefix = 0xf2;
  constexpr uint16_t JumpThroughTable = 0x25ff;
  // glibc's table for clone ends before `syscall; test %rax, %rax`.
  constexpr uint64_t AfterClone = 0xc08548050f;
  uint64_t Bytes;
  if (Code.read(Address - 2, Bytes) && (Bytes & 0xffffffffff) == AfterClone)
    return true;
  if (!Code.read(Address, Bytes))
    return false;
  if (static_cast<uint32_t>(Bytes) == EndBranch)
    Bytes >>= 32;
  if ((Bytes & 0xff) == BoundsPrefix)
    Bytes >>= 8;
  return static_cast<uint16_t>(Bytes) == JumpThroughTable;
}

#else

constexpr int32_t PushedByCall = 0;
constexpr Saved ReturnAtEntry = {Saved::InRegister, LinkRegister, 0};

/// An entry of the PLT sets x16 and x17, and jumps to x17. The header of the
/// PLT does so too, but it has pushed two registers, and a nop follows its
/// jump.
bool hasNoFrame(const Reader &Code, uintptr_t Address) {
  constexpr uint32_t JumpToX17 = 0xd61f0220, Hint = 0xd503201f,
                     HintNumber = 0xfe0;
  uint32_t Next;
  for (uintptr_t At = Address;
       Code.read(At, Next) && At - Address < CodeReach - 4; At += 4) {
    if (Next == JumpToX17)
      return Code.read(At + 4, Next) && Next != Hint;
    const unsigned Target = Next & 31;
    if (Target != 16 && Target != 17 && (Next & ~HintNumber) != Hint)
      return false;
  }
  return false;
}

#endif

} // namespace

bool followsCall(const Reader &Code, uintptr_t Address) {
#ifdef __x86_64__
  constexpr uint8_t DirectCall = 0xe8, Indirect = 0xff, Calls = 2;
  constexpr unsigned Longest = 7;
  // It goes backwards, since the code may begin with the call.
  uint8_t Opcode, ModRm = 0, Sib = 0;
  for (unsigned Size = 1; Size <= Longest && Code.read(Address - Size, Opcode);
       ++Size) {
    if ((Opcode == DirectCall && Size == 5) ||
        (Opcode == Indirect && (ModRm >> 3 & 7) == Calls &&
         sizeOfIndirect(ModRm, Sib) == Size))
      return true;
    Sib = ModRm;
    ModRm = Opcode;
  }
  return false;
#else
  // These are bl, and blr with or without authentication.
  uint32_t Last;
  return Address % 4 == 0 && Code.read(Address - 4, Last) &&
         ((Last & 0xfc000000) == 0x94000000 ||
          (Last & 0xfefff000) == 0xd63f0000);
#endif
}

Rule ruleFromCode(const Reader &Code, uintptr_t Address) {
  if (!hasNoFrame(Code, Address))
    return {};
  return {Rule::Direct, StackPointer, 0, PushedByCall, ReturnAtEntry, {}, {}};
}

} // namespace dwell
