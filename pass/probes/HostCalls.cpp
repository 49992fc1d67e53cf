#include "pass/probes/HostCalls.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "pass/probes/BodyProbes.h"
#include "pass/probes/OwnDefinitions.h"
#include "pass/probes/ProbeBuilder.h"
#include "pass/rules/LibcPrototypes.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"
#include "rt/abi/Probes.h"

using namespace llvm;
using dwell::abi::HostCall;

namespace dwell {
namespace {

const StringMap<HostCall> &hostCallsByName() {
  static const StringMap<HostCall> Table = [] {
    StringMap<HostCall> Names;
    auto Add = [&](HostCall Kind, std::initializer_list<StringRef> Each) {
      for (const StringRef Name : Each)
        Names[Name] = Kind;
    };
    Add(HostCall::BeforeExit, {"_exit", "_Exit"});
    Add(HostCall::BeforeExec, {"execl", "execle", "execlp", "execv", "execve",
                               "execvp", "execvpe", "fexecve", "execveat"});
    Add(HostCall::BeforeDaemon, {"daemon"});
    Add(HostCall::BeforeThreadExit, {"(thread exit)"});
    Add(HostCall::BeforeRawFork, {"_Fork"});
    Add(HostCall::BeforeClone, {"clone"});
    Add(HostCall::BeforeSoloCall, {"unshare",
                                   "setns",
                                   "setuid",
                                   "seteuid",
                                   "setreuid",
                                   "setresuid",
                                   "setgid",
                                   "setegid",
                                   "setregid",
                                   "setresgid",
                                   "setgroups",
                                   "initgroups",
                                   "capset",
                                   "cap_set_proc",
                                   "setfsuid",
                                   "setfsgid",
                                   "cap_drop_bound",
                                   "cap_setuid",
                                   "cap_setgroups",
                                   "cap_set_mode",
                                   "capng_apply",
                                   "capng_change_id",
                                   "(change of rights)"});
    Add(HostCall::BeforeRestriction,
        {"prctl", "(prctl)", "(seccomp)", "seccomp_load"});
    return Names;
  }();
  return Table;
}

/// Returns the key in callsByName() for a call of syscall(), or an empty
/// string.
StringRef nameOfSystemCall(const CallBase &Call) {
  struct Entry {
    uint64_t X86, AArch64;
    const char *Name;
  };
  constexpr uint64_t None = UINT64_MAX;
  constexpr const char *Rights = "(change of rights)";
  static constexpr Entry Entries[] = {
      {60, 93, "(thread exit)"},
      {231, 94, "_exit"},
      {59, 221, "execve"},
      {322, 281, "execve"},
      {56, 220, "_Fork"},
      {57, None, "_Fork"},
      {435, 435, "_Fork"},
      {272, 97, "unshare"},
      {308, 268, "setns"},
      {126, 91, "capset"},
      {157, 167, "(prctl)"},
      {317, 277, "(seccomp)"},
      // These are the set*id calls, setgroups and landlock_restrict_self.
      {105, 146, Rights},
      {106, 144, Rights},
      {113, 145, Rights},
      {114, 143, Rights},
      {116, 159, Rights},
      {117, 147, Rights},
      {119, 149, Rights},
      {446, 446, Rights}};
  const auto *Number =
      Call.arg_size() ? dyn_cast<ConstantInt>(Call.getArgOperand(0)) : nullptr;
  const bool IsX86 = Triple(Call.getModule()->getTargetTriple()).isX86();
  for (const Entry &Each : Entries)
    if (Number && Number->equalsInt(IsX86 ? Each.X86 : Each.AArch64))
      return Each.Name;
  return "";
}

/// Whether \p Call has the arguments that a report of \p Kind takes from it.
bool canReport(const CallBase &Call, HostCall Kind) {
  return fitsLibc(Call) &&
         (Kind != HostCall::BeforeRestriction ||
          (!Call.isMustTailCall() && all_of(Call.args(), [](const Use &Each) {
            return Each->getType()->isIntOrPtrTy();
          })));
}

/// Emits a report on \p Call, which runs only if its callee is libc's. Returns
/// the runtime's answer, or else \p Pointer.
Value *report(IRBuilder<> &Builder, CallBase &Call, HostCall Kind,
              Value *Number = nullptr, Value *Pointer = nullptr) {
  PointerType *Bytes = bytePointer(Builder.getContext());
  Pointer = Pointer ? Builder.CreatePointerCast(Pointer, Bytes)
                    : ConstantPointerNull::get(Bytes);

  Instruction *Next = &*Builder.GetInsertPoint();
  BasicBlock *Head = Next->getParent();
  Instruction *IfFromLibc = SplitBlockAndInsertIfThen(
      isFromLibc(Builder, *calleeOf(Call)), Next, /*Unreachable=*/false);
  Value *Answer =
      ProbeBuilder(IfFromLibc).reportHostCall(Kind, Number, Pointer);
  Builder.SetInsertPoint(Next);
  PHINode *Result = Builder.CreatePHI(Bytes, 2);
  Result->addIncoming(Pointer, Head);
  Result->addIncoming(Answer, IfFromLibc->getParent());
  return Result;
}

/// Returns the values that the runtime wants for a call of \p Name, which is
/// prctl, seccomp_load or syscall.
std::pair<abi::Restriction, SmallVector<Value *>>
restrictionOf(CallBase &Call, StringRef Name) {
  SmallVector<Value *> Arguments(Call.args());
  if (Name == "prctl")
    return {abi::Restriction::Prctl, Arguments};
  if (Name == "syscall") {
    Arguments.erase(Arguments.begin());
    return {nameOfSystemCall(Call) == "(prctl)" ? abi::Restriction::Prctl
                                                : abi::Restriction::Seccomp,
            Arguments};
  }
  // The reference is weak, in case the program's seccomp_load is not
  // libseccomp's.
  Module &M = *Call.getModule();
  Function *Export = M.getFunction("seccomp_export_bpf");
  if (!Export) {
    Type *Int = Type::getInt32Ty(M.getContext());
    Export = Function::Create(
        FunctionType::get(Int, {bytePointer(M.getContext()), Int}, false),
        GlobalValue::ExternalWeakLinkage, "seccomp_export_bpf", M);
  }
  return {abi::Restriction::Libseccomp, {Arguments.front(), Export}};
}

void reportRestriction(CallBase &Call) {
  constexpr unsigned NumArguments = 3;
  const auto [Kind, Arguments] = restrictionOf(Call, symbolOf(*calleeOf(Call)));
  IRBuilder<> Entry(
      &*Call.getFunction()->getEntryBlock().getFirstInsertionPt());
  Type *Long = Entry.getInt64Ty();
  Value *Array = Entry.CreateAlloca(Long, Entry.getInt32(NumArguments));

  IRBuilder<> Before(&Call);
  for (unsigned I = 0; I != NumArguments; ++I) {
    Value *Each = I < Arguments.size() ? Arguments[I] : Before.getInt64(0);
    Before.CreateStore(Each->getType()->isPointerTy()
                           ? Before.CreatePtrToInt(Each, Long)
                           : Before.CreateSExtOrTrunc(Each, Long),
                       Before.CreateConstGEP1_32(Long, Array, I));
  }
  report(Before, Call, HostCall::BeforeRestriction,
         Before.getInt32(static_cast<unsigned>(Kind)), Array);
  IRBuilder<> After(afterReturnOf(Call));
  report(After, Call, HostCall::AfterRestriction,
         After.CreateSExtOrTrunc(&Call, After.getInt32Ty()), Array);
}

void reportAround(CallBase &Call, HostCall Kind) {
  if (Kind == HostCall::BeforeRestriction)
    return reportRestriction(Call);
  IRBuilder<> Before(&Call);
  if (Kind == HostCall::BeforeClone) {
    Value *Body = Call.getArgOperand(0);
    Call.setArgOperand(
        0, Before.CreatePointerCast(
               report(Before, Call, Kind, Call.getArgOperand(2), Body),
               Body->getType()));
  } else if (Kind != HostCall::BeforeSoloCall) {
    report(Before, Call, Kind);
  } else if (!Call.isMustTailCall()) {
    report(Before, Call, Kind);
    IRBuilder<> After(afterReturnOf(Call));
    report(After, Call, HostCall::AfterSoloCall);
  }
}

} // namespace

bool isHostCall(StringRef Symbol) {
  return Symbol == "syscall" || hostCallsByName().count(Symbol);
}

void reportHostCalls(Function &F) {
  SmallVector<std::pair<CallBase *, HostCall>> Found;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? calleeOf(*Call) : nullptr;
    if (!Callee || !Callee->isDeclaration())
      continue;
    const StringRef Name = symbolOf(*Callee);
    const auto Known = hostCallsByName().find(
        Name == "syscall" ? nameOfSystemCall(*Call) : Name);
    if (Known != hostCallsByName().end() && canReport(*Call, Known->second))
      Found.emplace_back(Call, Known->second);
  }
  // A report splits its block, which must not take allocas out of the entry.
  if (!Found.empty())
    afterAllocas(F);
  for (auto [Call, Kind] : Found)
    reportAround(*Call, Kind);
}

} // namespace dwell
