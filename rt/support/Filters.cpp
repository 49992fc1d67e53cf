#include "rt/support/Filters.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/seccomp.h>

#include "rt/support/Memory.h"

namespace dwell {
namespace {

#ifdef __x86_64__
constexpr uint32_t Architecture = AUDIT_ARCH_X86_64;
#else
constexpr uint32_t Architecture = AUDIT_ARCH_AARCH64;
#endif

/// The result for a program that the kernel would not have accepted.
constexpr uint32_t Invalid = SECCOMP_RET_KILL;

/// Returns the 32-bit word at \p Offset of the call's seccomp_data. Both
/// supported processors are little-endian.
uint32_t wordOf(const KernelCall &Call, uint32_t Offset) {
  if (Offset == offsetof(seccomp_data, nr))
    return static_cast<uint32_t>(Call.Number);
  if (Offset == offsetof(seccomp_data, arch))
    return Architecture;
  const uint64_t Whole =
      Offset < offsetof(seccomp_data, args)
          ? reinterpret_cast<uintptr_t>(makeProgramsCall)
          : Call.Arguments[(Offset - offsetof(seccomp_data, args)) / 8];
  return static_cast<uint32_t>(Whole >> Offset % 8 * 8);
}

uint32_t compute(unsigned Operation, uint32_t A, uint32_t B) {
  switch (Operation) {
  case BPF_ADD:
    return A + B;
  case BPF_SUB:
    return A - B;
  case BPF_MUL:
    return A * B;
  case BPF_DIV:
    return A / B;
  case BPF_AND:
    return A & B;
  case BPF_OR:
    return A | B;
  case BPF_XOR:
    return A ^ B;
  case BPF_LSH:
    return A << B % 32;
  case BPF_RSH:
    return A >> B % 32;
  default:
    return -A;
  }
}

bool holds(unsigned Condition, uint32_t A, uint32_t B) {
  switch (Condition) {
  case BPF_JEQ:
    return A == B;
  case BPF_JGT:
    return A > B;
  case BPF_JGE:
    return A >= B;
  default:
    return A & B;
  }
}

} // namespace

Filter *Filter::copyOf(const sock_filter *Code, size_t Length) {
  auto *Copy = static_cast<Filter *>(
      allocateForever(sizeof(Filter) + Length * sizeof *Code));
  if (!Copy)
    return nullptr;
  auto *Own = reinterpret_cast<sock_filter *>(Copy + 1);
  for (size_t I = 0; I < Length; ++I)
    Own[I] = Code[I];
  Copy->Code = Own;
  Copy->Length = Length;
  return Copy;
}

Filter *Filter::strict() {
  static constexpr sock_filter Code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 4, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_write, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_sigreturn, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  return copyOf(Code, sizeof Code / sizeof *Code);
}

/// Interprets classic BPF. Its jumps only go forwards, so this ends.
uint32_t Filter::run(const KernelCall &Call) const {
  uint32_t A = 0, X = 0;
  // The kernel rejects a program that reads a word before it has written it.
  volatile uint32_t Memory[BPF_MEMWORDS];
  for (size_t At = 0; At < Length; ++At) {
    const sock_filter &Step = Code[At];
    const uint32_t Operand = BPF_SRC(Step.code) == BPF_X ? X : Step.k;
    switch (const unsigned Class = BPF_CLASS(Step.code)) {
    case BPF_LD:
    case BPF_LDX: {
      uint32_t &Target = Class == BPF_LD ? A : X;
      const unsigned Mode = BPF_MODE(Step.code);
      if (Mode == BPF_ABS && Step.k >= sizeof(seccomp_data))
        return Invalid;
      Target = Mode == BPF_ABS   ? wordOf(Call, Step.k)
               : Mode == BPF_MEM ? Memory[Step.k % BPF_MEMWORDS]
               : Mode == BPF_LEN ? sizeof(seccomp_data)
                                 : Step.k;
      break;
    }
    case BPF_ST:
    case BPF_STX:
      Memory[Step.k % BPF_MEMWORDS] = Class == BPF_ST ? A : X;
      break;
    case BPF_ALU:
      if (BPF_OP(Step.code) == BPF_DIV && !Operand)
        return Invalid;
      A = compute(BPF_OP(Step.code), A, Operand);
      break;
    case BPF_JMP:
      At += BPF_OP(Step.code) == BPF_JA            ? Step.k
            : holds(BPF_OP(Step.code), A, Operand) ? Step.jt
                                                   : Step.jf;
      break;
    case BPF_RET:
      return BPF_RVAL(Step.code) == BPF_A ? A : Step.k;
    default:
      if (BPF_MISCOP(Step.code) == BPF_TAX)
        X = A;
      else
        A = X;
    }
  }
  return Invalid;
}

int Filter::refusalOf(const KernelCall &Call) const {
  if (IsWithdrawn.load())
    return 0;
  const uint32_t Result = run(Call), Action = Result & SECCOMP_RET_ACTION_FULL;
  if (Action == SECCOMP_RET_ALLOW || Action == SECCOMP_RET_LOG)
    return 0;
  const int Error = static_cast<int>(Result & SECCOMP_RET_DATA);
  // The runtime repeats a call that fails in these two ways.
  return Action == SECCOMP_RET_ERRNO && Error && Error != EINTR &&
                 Error != EAGAIN
             ? Error
             : EPERM;
}

} // namespace dwell
