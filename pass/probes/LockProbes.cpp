#include "pass/probes/LockProbes.h"

#include <optional>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "pass/probes/BodyProbes.h"
#include "pass/probes/ProbeBuilder.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;
using dwell::abi::HostCall;

namespace dwell {
namespace {

enum class Action : uint8_t {
  LockMutex,
  LockToRead,
  LockToWrite,
  ReleaseMutex,
  ReleaseReadWrite,
  /// The first argument of these three is a condition.
  WaitOnCondition,
  Signal,
  SignalAll,
};

struct LockCall {
  Action Does;
  /// The argument that points to the lock.
  unsigned Argument;
  /// Whether it points to a std::unique_lock, which starts with that pointer.
  bool IsIndirect;
};

const StringMap<LockCall> &lockCallsByName() {
  static const StringMap<LockCall> Table = [] {
    StringMap<LockCall> Calls;
    auto Add = [&](LockCall Kind, StringRef Names) {
      for (const StringRef Name : split(Names, ' '))
        Calls[Name] = Kind;
    };
    // libstdc++'s mutexes call libc from their headers, and libc++'s do not.
    Add({Action::LockMutex, 0, false},
        "pthread_mutex_lock pthread_mutex_timedlock pthread_mutex_clocklock "
        "mtx_lock mtx_timedlock _ZNSt3__15mutex4lockEv "
        "_ZNSt3__115recursive_mutex4lockEv");
    Add({Action::LockToRead, 0, false},
        "pthread_rwlock_rdlock pthread_rwlock_timedrdlock "
        "pthread_rwlock_clockrdlock");
    Add({Action::LockToWrite, 0, false},
        "pthread_rwlock_wrlock pthread_rwlock_timedwrlock "
        "pthread_rwlock_clockwrlock");
    Add({Action::ReleaseMutex, 0, false},
        "pthread_mutex_unlock mtx_unlock _ZNSt3__15mutex6unlockEv "
        "_ZNSt3__115recursive_mutex6unlockEv");
    Add({Action::WaitOnCondition, 1, false},
        "pthread_cond_wait pthread_cond_timedwait pthread_cond_clockwait "
        "cnd_wait cnd_timedwait");
    Add({Action::WaitOnCondition, 1, true},
        "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE "
        "_ZNSt3__118condition_variable4waitERNS_11unique_lockINS_5mutexEEE");
    Add({Action::Signal, 0, false},
        "pthread_cond_signal cnd_signal "
        "_ZNSt18condition_variable10notify_oneEv "
        "_ZNSt3__118condition_variable10notify_oneEv");
    Add({Action::SignalAll, 0, false},
        "pthread_cond_broadcast cnd_broadcast "
        "_ZNSt18condition_variable10notify_allEv "
        "_ZNSt3__118condition_variable10notify_allEv");
    Add({Action::ReleaseReadWrite, 0, false}, "pthread_rwlock_unlock");
    return Calls;
  }();
  return Table;
}

/// Sanitizers leave the load alone, since the program itself makes none.
Value *peek(IRBuilder<> &Builder, Type *Held, Value *Base, unsigned Offset) {
  Value *Address = Builder.CreateConstGEP1_32(
      Builder.getInt8Ty(),
      Builder.CreatePointerCast(Base, bytePointer(Builder.getContext())),
      Offset);
  LoadInst *Load = Builder.CreateLoad(
      Held, Builder.CreatePointerCast(Address, pointerTo(Held)),
      /*isVolatile=*/true);
  Load->setMetadata("nosanitize", MDNode::get(Builder.getContext(), {}));
  return Load;
}

/// Emits whether the call may wait, or may end a wait.
///
/// In glibc, a mutex's first word is 0 while it is free and 1 while it is held
/// with no waiter. That of a read-write lock has the flags below and, above
/// them, the number of readers that hold it or wait. Writers wait for one
/// another in a word of their own.
Value *isContended(IRBuilder<> &Builder, Action Does, Value *Lock) {
  constexpr unsigned WritePhase = 1, HasWriter = 2;
  constexpr unsigned WritersOffset = 12, WritersWait = 2;
  Value *Word = peek(Builder, Builder.getInt32Ty(), Lock, 0);
  auto HasAny = [&](Value *Of, uint32_t Bits) {
    return Builder.CreateIsNotNull(Builder.CreateAnd(Of, Bits));
  };
  switch (Does) {
  case Action::LockMutex:
    return Builder.CreateIsNotNull(Word);
  case Action::LockToRead:
    return HasAny(Word, HasWriter);
  case Action::LockToWrite:
    return HasAny(Word, ~WritePhase);
  case Action::ReleaseReadWrite:
    break;
  default:
    return HasAny(Word, ~1U);
  }
  Value *Writers = peek(Builder, Builder.getInt32Ty(), Lock, WritersOffset);
  return Builder.CreateAnd(
      HasAny(Word, HasWriter),
      Builder.CreateOr(
          Builder.CreateICmpNE(Word, Builder.getInt32(WritePhase | HasWriter)),
          HasAny(Writers, WritersWait)));
}

void reportIf(Value *Condition, Instruction *Before, HostCall Kind,
              Value *Result, Value *Lock) {
  ProbeBuilder(
      SplitBlockAndInsertIfThen(
          Condition, Before, /*Unreachable=*/false,
          MDBuilder(Before->getContext()).createBranchWeights(1, 1000)))
      .reportHostCall(Kind, Result, Lock);
}

void reportAround(CallBase &Call, LockCall Kind) {
  IRBuilder<> Builder(&Call);
  Value *Lock = Call.getArgOperand(Kind.Argument);
  if (Kind.Does >= Action::Signal) {
    ProbeBuilder(&Call).reportHostCall(
        HostCall::BeforeSignal,
        Builder.getInt32(Kind.Does == Action::SignalAll), Lock);
    return;
  }
  if (Kind.IsIndirect)
    Lock = peek(Builder, bytePointer(Call.getContext()), Lock, 0);
  Value *Contended = isContended(Builder, Kind.Does, Lock);
  if (Kind.Does < Action::ReleaseMutex) {
    reportIf(Contended, &Call, HostCall::BeforeLockWait, nullptr, Lock);
    reportIf(Contended, afterReturnOf(Call), HostCall::AfterWait,
             Call.getType()->isIntegerTy(32) ? &Call : nullptr, nullptr);
    return;
  }
  reportIf(Contended, &Call, HostCall::BeforeRelease, nullptr, Lock);
  if (Kind.Does != Action::WaitOnCondition)
    return;
  ProbeBuilder Before(&Call);
  Before.reportHostCall(HostCall::BeforeWaitWithMutex, nullptr, Lock);
  Before.reportHostCall(HostCall::BeforeConditionWait, nullptr,
                        Call.getArgOperand(0));
  ProbeBuilder(afterReturnOf(Call))
      .reportHostCall(HostCall::AfterWait, nullptr, nullptr);
}

std::optional<LockCall> asLockCall(const CallBase &Call) {
  const Function *Callee = calleeOf(Call);
  if (!Callee || !Callee->isDeclaration() || Call.isMustTailCall())
    return std::nullopt;
  const auto Known = lockCallsByName().find(symbolOf(*Callee));
  if (Known == lockCallsByName().end() ||
      Known->second.Argument >= Call.arg_size() ||
      !Call.getArgOperand(0)->getType()->isPointerTy() ||
      !Call.getArgOperand(Known->second.Argument)->getType()->isPointerTy())
    return std::nullopt;
  return Known->second;
}

} // namespace

void reportContendedLocks(Function &F) {
  SmallVector<std::pair<CallBase *, LockCall>> Found;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (const std::optional<LockCall> Kind = asLockCall(*Call))
        Found.emplace_back(Call, *Kind);
  // A report splits its block, which must not take allocas out of the entry.
  if (!Found.empty())
    afterAllocas(F);
  for (auto [Call, Kind] : Found)
    reportAround(*Call, Kind);
}

} // namespace dwell
