#include "rt/unwind/Expression.h"

#include "rt/unwind/Rule.h"

namespace dwell {
namespace {

/// The DW_OP values, from section 7.7.1 of DWARF 5.
enum Operation : uint8_t {
  Dereference = 0x06,
  And = 0x1a,
  Plus = 0x22,
  PlusConstant = 0x23,
  ShiftLeft = 0x24,
  AtLeast = 0x2a,
  FirstLiteral = 0x30,
  LastLiteral = 0x4f,
  FirstRegister = 0x70,
  LastRegister = 0x8f
};

constexpr unsigned MostTerms = 4;

Term constant(uint64_t Value) { return {Term::Constant, 0, 0, Value}; }

Term sumOf(unsigned Register, uint64_t Addend,
           [[maybe_unused]] uintptr_t Address) {
#ifdef __x86_64__
  constexpr unsigned InstructionPointer = 16;
  if (Register == InstructionPointer)
    return constant(Address + Addend);
#endif
  if (Register >= NumRegisters)
    return {};
  return {Term::Sum, static_cast<uint8_t>(Register), 0, Addend};
}

Term combine(uint8_t How, Term Left, const Term &Right) {
  if (Right.Form != Term::Constant)
    return {};
  if (How == Plus) {
    Left.Addend += Right.Addend;
    return Left;
  }
  if (Left.Form != Term::Constant)
    return {};
  switch (How) {
  case And:
    return constant(Left.Addend & Right.Addend);
  case ShiftLeft:
    return constant(Right.Addend < 64 ? Left.Addend << Right.Addend : 0);
  case AtLeast:
    return constant(static_cast<int64_t>(Left.Addend) >=
                    static_cast<int64_t>(Right.Addend));
  default:
    return {};
  }
}

} // namespace

Term reduce(Cursor Expression, uintptr_t Address) {
  Term Terms[MostTerms];
  unsigned Count = 0;
  while (!Expression.isAtEnd()) {
    const uint8_t Next = Expression.takeByte();
    Term Result = {};
    if (Next >= FirstLiteral && Next <= LastLiteral) {
      Result = constant(Next - FirstLiteral);
    } else if (Next >= FirstRegister && Next <= LastRegister) {
      Result = sumOf(Next - FirstRegister, Expression.takeSigned(), Address);
    } else if (Count) {
      const Term &Top = Terms[--Count];
      if (Next == Dereference && Top.Form == Term::Sum)
        Result = {Term::Load, Top.Register, Top.Addend, 0};
      else if (Next == PlusConstant)
        Result = combine(Plus, Top, constant(Expression.takeUnsigned()));
      else if (Count)
        Result = combine(Next, Terms[--Count], Top);
    }
    if (Result.Form == Term::Unsupported || Count == MostTerms)
      return {};
    Terms[Count++] = Result;
  }
  return Count && !Expression.hasFailed() ? Terms[Count - 1] : Term{};
}

} // namespace dwell
