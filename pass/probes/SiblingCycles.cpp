#include "pass/probes/SiblingCycles.h"

#include <map>
#include <optional>

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include "pass/probes/ProbeBuilder.h"
#include "pass/rules/Attributes.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

/// A function, or all unseen code of one type.
struct Node {
  SmallVector<Node *, 2> Callees;
  unsigned Component = 0;
};

} // namespace
} // namespace dwell

template <> struct llvm::GraphTraits<dwell::Node *> {
  using NodeRef = dwell::Node *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef *child_begin(NodeRef From) { return From->Callees.begin(); }
  static NodeRef *child_end(NodeRef From) { return From->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace dwell {
namespace {

/// Whether the program would do the same if \p I ran before the call that it
/// follows.
bool mayComeEarlier(const Instruction &I) {
  // Assembly with that attribute is the directive of Personality.h.
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return isProbe(I) ||
           (Call->isInlineAsm() && Call->hasFnAttr(attr::InlineCost)) ||
           I.isDebugOrPseudoInst() || I.isLifetimeStartOrEnd();
  return isa<PHINode, CastInst, ExtractValueInst, InsertValueInst, CmpInst,
             SelectInst>(I) ||
         I.isBitwiseLogicOp();
}

/// Follows control from \p Next to the end of its function. The result is empty
/// if anything but probes lies on that way.
SmallVector<Instruction *, 8> probesFrom(Instruction *Next) {
  SmallVector<Instruction *, 8> Way;
  SmallPtrSet<BasicBlock *, 4> Seen;
  for (;;) {
    Way.push_back(Next);
    if (isa<ReturnInst, ResumeInst>(Next))
      return Way;
    if (mayComeEarlier(*Next) ||
        (isa<LandingPadInst>(Next) &&
         !cast<LandingPadInst>(Next)->getNumClauses())) {
      Next = Next->getNextNode();
      continue;
    }
    BasicBlock *Block = Next->getParent()->getSingleSuccessor();
    if (!isa<BranchInst>(Next) || !Block || !Seen.insert(Block).second)
      return {};
    Next = &Block->front();
  }
}

/// Whether the way ends by returning the call's result, and makes no other
/// use of it.
bool onlyReturnsResult(const SiblingCall &Found) {
  SmallPtrSet<const Value *, 4> Results = {Found.Call};
  const BasicBlock *From = Found.Call->getParent();
  auto IsResult = [&](const Value *Each) { return Results.contains(Each); };
  for (const Instruction *I : Found.Rest) {
    if (const auto *Return = dyn_cast<ReturnInst>(I)) {
      const Value *Result = Return->getReturnValue();
      return !Result || isa<UndefValue>(Result) || IsResult(Result);
    }
    if (const auto *Phi = dyn_cast<PHINode>(I)) {
      if (IsResult(Phi->getIncomingValueForBlock(From)))
        Results.insert(I);
    } else if (any_of(I->operands(), IsResult)) {
      if (!isa<BitCastInst>(I))
        return false;
      Results.insert(I);
    } else if (I->isTerminator()) {
      From = I->getParent();
    }
  }
  return false;
}

/// Whether \p Call needs its caller's frame for nothing but probes. The
/// optimiser says so only of a call that had no landing pad when it looked.
bool mayDropFrame(CallBase &Call) {
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke)
    return cast<CallInst>(Call).isTailCall();
  const Function &F = *Call.getFunction();
  return !probesFrom(&Invoke->getUnwindDest()->front()).empty() &&
         (Call.hasFnAttr(attr::WasTail) ||
          (!F.callsFunctionThatReturnsTwice() &&
           none_of(F.args(),
                   [](const Argument &Each) { return Each.hasByValAttr(); }) &&
           none_of(instructions(F),
                   [](const Instruction &I) { return isa<AllocaInst>(I); })));
}

std::optional<SiblingCall> asSiblingCall(Instruction &I) {
  if (!isa<CallInst, InvokeInst>(I) || isa<IntrinsicInst>(I) || isProbe(I))
    return std::nullopt;
  auto &Call = cast<CallBase>(I);
  auto *Invoke = dyn_cast<InvokeInst>(&I);
  SiblingCall Found = {
      &Call,
      probesFrom(Invoke ? &Invoke->getNormalDest()->front() : I.getNextNode())};
  if (Call.isInlineAsm() || !onlyReturnsResult(Found) || !mayDropFrame(Call))
    return std::nullopt;
  return Found;
}

/// Makes all pointers alike. With typed ones, a method's type differs from that
/// of the virtual call that reaches it.
FunctionType *withoutPointees(const FunctionType &Signature) {
  SmallVector<Type *> Parts;
  for (Type *Each : Signature.subtypes())
    Parts.push_back(Each->isPointerTy() ? bytePointer(Each->getContext())
                                        : Each);
  return FunctionType::get(Parts[0], ArrayRef<Type *>(Parts).drop_front(),
                           Signature.isVarArg());
}

class SiblingGraph {
public:
  explicit SiblingGraph(const Module &M)
      : Names(Triple(M.getTargetTriple())), Library(Names) {}

  void add(Function &F) {
    Node &Own = Functions[&F];
    Root.Callees.push_back(&Own);
    if (!F.hasLocalLinkage() || F.hasAddressTaken())
      unseen(*F.getFunctionType()).Callees.push_back(&Own);
    for (Instruction &I : instructions(F))
      if (std::optional<SiblingCall> Found = asSiblingCall(I))
        if (Node *Callee = nodeCalledBy(*Found->Call)) {
          Own.Callees.push_back(Callee);
          Calls.push_back(std::move(*Found));
        }
  }

  std::vector<SiblingCall> takeCallsInCycles() {
    unsigned Number = 0;
    for (auto Members = scc_begin(&Root); !Members.isAtEnd();
         ++Members, ++Number)
      for (Node *Each : *Members)
        Each->Component = Number;
    erase_if(Calls, [&](const SiblingCall &Each) {
      return Functions[Each.Call->getFunction()].Component !=
             nodeCalledBy(*Each.Call)->Component;
    });
    return std::move(Calls);
  }

private:
  Node &unseen(const FunctionType &Signature) {
    return Unseen[withoutPointees(Signature)];
  }

  /// Returns null for a function of the standard libraries.
  Node *nodeCalledBy(const CallBase &Call) {
    const Function *Callee = calleeOf(Call);
    if (Callee && !Callee->isDeclarationForLinker() &&
        !Callee->isInterposable())
      return &Functions[Callee];
    if (LibFunc Known; Callee && Library.getLibFunc(*Callee, Known))
      return nullptr;
    return &unseen(*Call.getFunctionType());
  }

  const TargetLibraryInfoImpl Names;
  const TargetLibraryInfo Library;
  Node Root;
  std::map<const Function *, Node> Functions;
  std::map<const FunctionType *, Node> Unseen;
  std::vector<SiblingCall> Calls;
};

} // namespace

std::vector<SiblingCall> findSiblingCycles(Module &M) {
  SiblingGraph Graph(M);
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && !F.hasOptNone() &&
        !F.getFnAttribute("disable-tail-calls").getValueAsBool())
      Graph.add(F);
  return Graph.takeCallsInCycles();
}

} // namespace dwell
