// Runs a function's call frame instructions, as in section 6.4.2 of DWARF 5.

#include "rt/unwind/Rule.h"

#include "rt/unwind/Expression.h"

namespace dwell {
namespace {

/// The DW_CFA values. The last three have an operand in their low six bits.
enum Operation : uint8_t {
  Nop = 0x00,
  SetLocation = 0x01,
  Advance1 = 0x02,
  Advance2 = 0x03,
  Advance4 = 0x04,
  OffsetExtended = 0x05,
  RestoreExtended = 0x06,
  Undefine = 0x07,
  SameValue = 0x08,
  MoveToRegister = 0x09,
  RememberState = 0x0a,
  RestoreState = 0x0b,
  DefineFrame = 0x0c,
  DefineFrameRegister = 0x0d,
  DefineFrameOffset = 0x0e,
  DefineFrameExpression = 0x0f,
  AtExpression = 0x10,
  OffsetExtendedSigned = 0x11,
  DefineFrameSigned = 0x12,
  DefineFrameOffsetSigned = 0x13,
  ValueOffset = 0x14,
  ValueOffsetSigned = 0x15,
  ValueExpression = 0x16,
  ToggleSigningWithAddress = 0x2c,
  ToggleSigning = 0x2d,
  ArgumentsSize = 0x2e,
  Advance = 0x40,
  Offset = 0x80,
  Restore = 0xc0
};

/// Whether \p Value, in two's complement, is a signed number of \p Bits.
bool fits(uint64_t Value, unsigned Bits) {
  return !((Value + (uint64_t{1} << (Bits - 1))) >> Bits);
}

Saved saved(Saved::Ways Way, uint64_t Register = 0, uint64_t Offset = 0) {
  if (Register >= NumRegisters || !fits(Offset, Saved::OffsetBits))
    return {Saved::Lost, 0, 0};
  return {Way, static_cast<uint32_t>(Register), static_cast<int32_t>(Offset)};
}

class Interpreter {
public:
  Interpreter(const Reader &Memory, const FunctionRecord &Function,
              uintptr_t Address)
      : Memory(Memory), Function(Function), Address(Address),
        Location(Function.Code.Start) {}

  Rule run() {
    if (!run(Function.SharedProgram))
      return {};
    Initial = Now;
    if (!run(Function.OwnProgram))
      return {};
    if (Now.ReturnAddress.Way == Saved::Undefined)
      Now.Kind = Rule::First;
    if (Now.ReturnAddress.Way == Saved::Unchanged)
      Now.ReturnAddress = saved(Saved::InRegister, Function.ReturnColumn);
    return Now;
  }

private:
  /// Compilers remember one state at a time.
  static constexpr unsigned MostRemembered = 4;

  bool run(AddressRange Instructions) {
    Cursor Program(Memory, Instructions);
    while (!Program.isAtEnd() && Location <= Address)
      runNext(Program);
    return !Program.hasFailed();
  }

  /// Returns null for a register that an unwind does not follow.
  Saved *columnOf(Rule &In, uint64_t Register) const {
    return Register == Function.ReturnColumn ? &In.ReturnAddress
           : Register == FramePointer        ? &In.CallersFramePointer
           : Register == BasePointer         ? &In.CallersBasePointer
                                             : nullptr;
  }

  void set(uint64_t Register, Saved Place) {
    if (Saved *Column = columnOf(Now, Register))
      *Column = Place;
  }

  void setInFrame(uint64_t Register, uint64_t Units) {
    set(Register, saved(Saved::InFrame, 0, Units * Function.StackUnit));
  }

  void restore(uint64_t Register) {
    if (const Saved *Column = columnOf(Initial, Register))
      set(Register, *Column);
  }

  void defineFrame(uint64_t Register, uint64_t Bytes) {
    Now.Kind = Register < NumRegisters && fits(Bytes, 32) ? Rule::Direct
                                                          : Rule::Unknown;
    Now.Base = static_cast<uint8_t>(min<uint64_t>(Register, NumRegisters));
    Now.Offset = static_cast<int32_t>(Bytes);
  }

  void defineFrame(const Term &Value) {
    if (Value.Form == Term::Sum)
      return defineFrame(Value.Register, Value.Addend);
    Now.Kind = Rule::Unknown;
    if (Value.Form != Term::Load || !fits(Value.Offset, 32) ||
        !fits(Value.Addend, 16))
      return;
    defineFrame(Value.Register, Value.Offset);
    Now.Kind = Rule::Indirect;
    Now.Addend = static_cast<int16_t>(Value.Addend);
  }

  /// It means nothing after an expression.
  void defineFrameOffset(uint64_t Bytes) {
    if (Now.Kind == Rule::Direct)
      defineFrame(Now.Base, Bytes);
  }

  Term takeExpression(Cursor &Program) const {
    return reduce({Memory, Program.takeBlock()}, Address);
  }

  void runNext(Cursor &Program);
  void runForRegister(uint8_t What, uint64_t Register, Cursor &Program);

  const Reader &Memory;
  const FunctionRecord &Function;
  const uintptr_t Address;
  uintptr_t Location;
  Rule Now = {}, Initial = {}, Remembered[MostRemembered];
  unsigned NumRemembered = 0;
};

void Interpreter::runNext(Cursor &Program) {
  const uint8_t Byte = Program.takeByte(), Operand = Byte & 0x3f;
  switch (Byte < Advance ? Byte : Byte - Operand) {
  case Advance:
    Location += Operand * Function.CodeUnit;
    return;
  case Advance1:
    Location += Program.takeByte() * Function.CodeUnit;
    return;
  case Advance2:
    Location += Program.take<uint16_t>() * Function.CodeUnit;
    return;
  case Advance4:
    Location += Program.take<uint32_t>() * Function.CodeUnit;
    return;
  case SetLocation:
    Location = Program.takeAddress(Function.AddressEncoding);
    return;
  case Offset:
    return setInFrame(Operand, Program.takeUnsigned());
  case Restore:
    return restore(Operand);
  case RememberState:
    if (NumRemembered == MostRemembered)
      return Program.fail();
    Remembered[NumRemembered++] = Now;
    return;
  case RestoreState:
    if (!NumRemembered)
      return Program.fail();
    Now = Remembered[--NumRemembered];
    return;
  case DefineFrameOffset:
    return defineFrameOffset(Program.takeUnsigned());
  case DefineFrameOffsetSigned:
    return defineFrameOffset(Program.takeSigned() * Function.StackUnit);
  case DefineFrameExpression:
    return defineFrame(takeExpression(Program));
  case ArgumentsSize:
    Program.takeUnsigned();
    return;
  // A signature is removed from every return address, whether it has one or
  // not.
  case ToggleSigning:
  case ToggleSigningWithAddress:
  case Nop:
    return;
  default:
    return runForRegister(Byte, Program.takeUnsigned(), Program);
  }
}

void Interpreter::runForRegister(uint8_t What, uint64_t Register,
                                 Cursor &Program) {
  switch (What) {
  case DefineFrame:
    return defineFrame(Register, Program.takeUnsigned());
  case DefineFrameSigned:
    return defineFrame(Register, Program.takeSigned() * Function.StackUnit);
  case DefineFrameRegister:
    if (Now.Kind == Rule::Direct)
      return defineFrame(Register, Now.Offset);
    Now.Kind = Rule::Unknown;
    return;
  case OffsetExtended:
    return setInFrame(Register, Program.takeUnsigned());
  case OffsetExtendedSigned:
    return setInFrame(Register, Program.takeSigned());
  case RestoreExtended:
    return restore(Register);
  case Undefine:
    return set(Register, saved(Saved::Undefined));
  case SameValue:
    return set(Register, saved(Saved::Unchanged));
  case MoveToRegister:
    return set(Register, saved(Saved::InRegister, Program.takeUnsigned()));
  case AtExpression: {
    const Term Place = takeExpression(Program);
    return set(Register, saved(Place.Form == Term::Sum ? Saved::NearRegister
                                                       : Saved::Lost,
                               Place.Register, Place.Addend));
  }
  case ValueOffset:
  case ValueOffsetSigned:
    Program.takeSigned();
    return set(Register, saved(Saved::Lost));
  case ValueExpression:
    Program.takeBlock();
    return set(Register, saved(Saved::Lost));
  default:
    return Program.fail();
  }
}

} // namespace

Rule ruleAt(const Reader &Memory, const FunctionRecord &Function,
            uintptr_t Address) {
  if (!Function.EndsSignal)
    return Interpreter(Memory, Function, Address).run();
  // The kernel's layout is known, and on AArch64 the table gives too little.
  Rule ForSignal = {};
  ForSignal.Kind = Rule::Signal;
  return ForSignal;
}

} // namespace dwell
