#include "pass/probes/SiblingCalls.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "pass/probes/ProbeBuilder.h"
#include "pass/probes/SiblingCycles.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

using abi::SiteCell;

/// The flags lie in the last byte of SiteCell::Place.
constexpr unsigned FlagsOffset = offsetof(SiteCell, Place) + 3;
constexpr uint8_t Recurs = SiteCell::Recurs >> 24,
                  Jumps = SiteCell::Jumps >> 24;

/// The most bytes by which the caller of \p F lowers its stack pointer to pass
/// the arguments.
uint64_t bytesPushedFor(const Function &F) {
  constexpr unsigned InRegisters = 6;
  uint64_t Bytes = 0;
  for (const Argument &Each : F.args())
    if (Each.hasByValAttr() || Each.getArgNo() >= InRegisters)
      Bytes += alignTo(
          F.getParent()->getDataLayout().getTypeAllocSize(
              Each.hasByValAttr() ? Each.getParamByValType() : Each.getType()),
          8);
  return alignTo(Bytes, 16);
}

/// Rewrites one call, as SiblingCalls.h shows.
class Rewriter : ProbeBuilder {
public:
  Rewriter(CallBase &Call, Value *Cell)
      : ProbeBuilder(&Call), Call(Call), F(*Call.getFunction()), Cell(Cell) {}

  /// Returns a block that does what \p Rest does and then jumps. All these
  /// must be made before any call is rewritten, since calls share their ends.
  BasicBlock *makeJump(ArrayRef<Instruction *> Rest) {
    BasicBlock *Block = newBlock("dwell.jump");
    SetInsertPoint(Block);
    copyProbes(Rest);
    SmallVector<OperandBundleDef, 1> Bundles;
    Call.getOperandBundlesAsDefs(Bundles);
    CallInst *Jump = CreateCall(Call.getFunctionType(), Call.getCalledOperand(),
                                SmallVector<Value *>(Call.args()), Bundles);
    Jump->setCallingConv(Call.getCallingConv());
    Jump->setAttributes(Call.getAttributes());
    Jump->setTailCall();
    if (F.getReturnType()->isVoidTy())
      CreateRetVoid();
    else
      CreateRet(CastInst::isBitCastable(Jump->getType(), F.getReturnType())
                    ? CreateBitCast(Jump, F.getReturnType())
                    : UndefValue::get(F.getReturnType()));
    return Block;
  }

  void branchTo(BasicBlock *Jump) {
    BasicBlock *Head = Call.getParent();
    BasicBlock *Plain = SplitBlock(Head, &Call);
    Head->getTerminator()->eraseFromParent();
    BasicBlock *Recursive = newBlock("dwell.recurs"),
               *Undecided = newBlock("dwell.chain");
    SetInsertPoint(Head);
    CreateCondBr(hasFlag(Recurs), Recursive, Plain,
                 MDBuilder(getContext()).createBranchWeights(1, 1 << 20));
    SetInsertPoint(Recursive);
    CreateCondBr(hasFlag(Jumps), Jump, Undecided);
    SetInsertPoint(Undecided);
    extendChain(Cell, stackPointer(*this), callersStackPointer());
    CreateCondBr(hasFlag(Jumps), Jump, Plain);
  }

private:
  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(getContext(), Name, &F);
  }

  Value *hasFlag(uint8_t Flag) {
    LoadInst *Flags = CreateAlignedLoad(
        getInt8Ty(), CreateConstGEP1_64(getInt8Ty(), Cell, FlagsOffset),
        Align(1), /*isVolatile=*/true);
    // Other threads set flags, so a sanitizer must see an atomic load. The back
    // end does not fold such a load into its test.
    if (isSanitized(F))
      Flags->setAtomic(AtomicOrdering::Monotonic);
    return CreateIsNotNull(CreateAnd(Flags, Flag));
  }

  /// Returns the highest stack pointer that the caller can have had just before
  /// it began its call.
  Value *callersStackPointer() {
    Type *Address = bytePointer(getContext());
    if (!Triple(F.getParent()->getTargetTriple()).isX86())
      return CreateIntrinsic(Intrinsic::sponentry, {Address}, {});
    return CreateConstGEP1_64(
        getInt8Ty(),
        CreateIntrinsic(Intrinsic::addressofreturnaddress, {Address}, {}),
        sizeof(void *) + bytesPushedFor(F));
  }

  void copyProbes(ArrayRef<Instruction *> Rest) {
    DenseMap<Value *, Value *> Copies = {
        {&Call, Call.getType()->isVoidTy() ? nullptr
                                           : UndefValue::get(Call.getType())}};
    auto CopyOf = [&](Value *Each) {
      Value *Copy = Copies.lookup(Each);
      return Copy ? Copy : Each;
    };
    BasicBlock *From = Call.getParent();
    for (Instruction *I : Rest)
      if (auto *Phi = dyn_cast<PHINode>(I)) {
        Value *Incoming = CopyOf(Phi->getIncomingValueForBlock(From));
        Copies[Phi] = Incoming;
      } else if (I->isTerminator()) {
        From = I->getParent();
      } else if (isProbe(*I) || !isa<CallBase>(I)) {
        Instruction *Copy = Insert(I->clone());
        for (Use &Operand : Copy->operands())
          Operand = CopyOf(Operand);
        Copies[I] = Copy;
      }
  }

  CallBase &Call;
  Function &F;
  Value *Cell;
};

} // namespace

void boundSiblingChains(Module &M, SiteTable &Sites) {
  // The placeholders are gone if an earlier run of the pass has lowered them.
  if (!M.getFunction(placeholder::Start) && !M.getFunction(placeholder::Count))
    return;
  SmallVector<std::tuple<CallBase *, Value *, BasicBlock *>> Prepared;
  for (const auto &[Call, Rest] : findSiblingCycles(M))
    if (Value *Cell = firstCellOf(*Call->getFunction());
        Cell && any_of(Rest, [](Instruction *I) { return isProbe(*I); }))
      Prepared.emplace_back(Call, Cell, Rewriter(*Call, Cell).makeJump(Rest));
  for (const auto &[Call, Cell, Jump] : Prepared) {
    Rewriter(*Call, Cell).branchTo(Jump);
    Sites.noteSiblingCycle(Cell);
  }
}

} // namespace dwell
