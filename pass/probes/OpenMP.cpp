// A *construct* is a parallel region, a teams region or a task. The front end
// moves its code out of its *holder*, and gives libomp an *entry* to call. The
// code is in the *body*, which is the entry or a function that the entry calls.
// This file puts a *carrier* before the entry, which enters the holder's task:
//
//   holder -> libomp -> carrier -> entry -> body
//
// Under if(0) the holder calls the entry itself, and is current already.

#include "pass/probes/OpenMP.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"

#include "common/names/Constructs.h"
#include "pass/rules/Attributes.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

/// The places of the arguments of libomp's functions.
enum ForkArgument : uint8_t { ForkCount = 1, ForkEntry = 2, ForkIfData = 4 };
enum TaskArgument : uint8_t { TaskSize = 3, TaskEntry = 5 };
/// The entry of a region takes two numbers of its thread before the rest.
constexpr unsigned ThreadParameters = 2;

bool isTaskEntry(const Function &F) {
  return startsWith(F.getName(), ".omp_task_entry.");
}

/// Whether \p F is an entry or a body, by the names of clang and Flang.
bool isOutlined(const Function &F) {
  return F.hasLocalLinkage() && !F.getName().contains(".omp.") &&
         (F.getName().contains(".omp_outlined") ||
          F.getName().contains("..omp_par") || isTaskEntry(F));
}

/// Whether the front end made \p F to copy, combine or destroy the variables of
/// a construct.
bool servesClause(const Function &F) {
  return F.hasLocalLinkage() && !isOutlined(F) &&
         (F.getName().contains(".omp.") || startsWith(F.getName(), ".omp_") ||
          startsWith(F.getName(), ".red_"));
}

SmallVector<CallInst *> directCallsIn(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && calleeOf(*Call))
      Calls.push_back(Call);
  return Calls;
}

/// clang gives a task a body apart, and under -g a region too.
Function &bodyOf(Function &Entry) {
  for (const CallInst *Call : directCallsIn(Entry)) {
    Function &Callee = *calleeOf(*Call);
    StringRef Name = Callee.getName().rtrim(".0123456789");
    if (isOutlined(Callee) &&
        (isTaskEntry(Entry) || Name.consume_back("_debug__")))
      return Callee;
  }
  return Entry;
}

/// Returns the line of the pragma for which \p Call to libomp was made, or 0.
/// The call's own line is that of the first statement with Flang. Its first
/// argument leads to a string such as ";file;function;line;column;;".
unsigned pragmaLineOf(const CallInst &Call) {
  constexpr unsigned StringField = 4, FieldsFromEnd = 4;
  const auto *Place = dyn_cast<GlobalVariable>(Call.getArgOperand(0));
  StringRef Text;
  if (!Call.getDebugLoc() || !Place || !Place->hasInitializer() ||
      !getConstantStringInfo(
          Place->getInitializer()->getAggregateElement(StringField), Text))
    return 0;
  SmallVector<StringRef> Fields;
  Text.split(Fields, ';');
  unsigned Line = 0;
  if (Fields.size() >= FieldsFromEnd)
    Fields[Fields.size() - FieldsFromEnd].getAsInteger(10, Line);
  return Line;
}

void forgetRules(Function &F) {
  for (const char *Kind :
       {attr::External, attr::Keep, attr::Lines, attr::Timed, attr::Skip})
    F.removeFnAttr(Kind);
}

void leaveUnprofiled(Function &F) {
  forgetRules(F);
  F.addFnAttr(attr::Skip, "it is the compiler's own");
}

/// The debugging information gets the name too, since samples are named by it.
void rename(Function &F, const Twine &Symbol) {
  F.setName(Symbol);
  if (DISubprogram *Source = F.getSubprogram())
    Source->replaceLinkageName(MDString::get(F.getContext(), F.getName()));
}

CallInst *callApi(IRBuilder<> &Builder, StringRef Name, Type *Result,
                  ArrayRef<Value *> Pointers) {
  const SmallVector<Type *, 1> Parameters(Pointers.size(),
                                          bytePointer(Builder.getContext()));
  CallInst *Call = Builder.CreateCall(
      Builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          Name, FunctionType::get(Result, Parameters, false)),
      Pointers);
  Call->setDoesNotThrow();
  return Call;
}

Value *taskHere(IRBuilder<> &Builder) {
  return callApi(Builder, "dwell_task_here", bytePointer(Builder.getContext()),
                 {});
}

/// Returns the address of pointer number \p Index in the memory at \p Start.
Value *wordAt(IRBuilder<> &Builder, Value *Start, uint64_t Index) {
  Type *Word = bytePointer(Builder.getContext());
  return Builder.CreateConstGEP1_64(
      Word, Builder.CreatePointerCast(Start, pointerTo(Word)), Index);
}

Value *loadWord(IRBuilder<> &Builder, Value *Start, uint64_t Index) {
  return Builder.CreateLoad(bytePointer(Builder.getContext()),
                            wordAt(Builder, Start, Index));
}

class Carrier {
public:
  /// It takes the first \p Shared parameters of \p Entry, and one more pointer
  /// if \p TakesPointer.
  Carrier(Function &Entry, unsigned Shared, bool TakesPointer)
      : Builder(Entry.getContext()), Entry(Entry) {
    LLVMContext &Context = Entry.getContext();
    SmallVector<Type *> Parameters;
    append_range(Parameters,
                 Entry.getFunctionType()->params().take_front(Shared));
    if (TakesPointer)
      Parameters.push_back(bytePointer(Context));
    Own = Function::Create(
        FunctionType::get(Entry.getReturnType(), Parameters, false),
        GlobalValue::InternalLinkage, "dwell.carrier", Entry.getParent());
    Own->setAttributes(AttributeList::get(
        Context, Entry.getAttributes().getFnAttrs(), AttributeSet(), {}));
    leaveUnprofiled(*Own);
    Builder.SetInsertPoint(BasicBlock::Create(Context, "", Own));
    for (unsigned Index = 0; Index != Shared; ++Index)
      Arguments.push_back(Own->getArg(Index));
  }

  Value *lastParameter() const { return Own->getArg(Own->arg_size() - 1); }

  /// Calls the entry inside \p Task, and takes its place in \p Start.
  void finish(Value *Task, CallInst &Start, unsigned Place) {
    Value *Entered = callApi(Builder, "dwell_task_enter",
                             bytePointer(Builder.getContext()), {Task});
    Value *Result = Builder.CreateCall(&Entry, Arguments);
    callApi(Builder, "dwell_finish_call", Builder.getVoidTy(), {Entered});
    Builder.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
    Start.setArgOperand(Place, ConstantExpr::getPointerCast(
                                   Own, Start.getArgOperand(Place)->getType()));
  }

  IRBuilder<> Builder;
  /// What the entry is called with.
  SmallVector<Value *> Arguments;

private:
  Function &Entry;
  Function *Own;
};

/// libomp passes a fork's further arguments on to the entry, and the fork's
/// callback metadata tells the optimiser so. The task becomes the last of them.
void carryInArgument(CallInst &Fork, Function &Entry) {
  Carrier Added(Entry, Entry.arg_size(), /*TakesPointer=*/true);
  Added.finish(Added.lastParameter(), Fork, ForkEntry);

  IRBuilder<> Builder(&Fork);
  SmallVector<Value *> Arguments(Fork.args());
  Arguments[ForkCount] =
      Builder.CreateAdd(Arguments[ForkCount], Builder.getInt32(1));
  Arguments.push_back(taskHere(Builder));
  Builder
      .CreateCall(Fork.getFunctionType(), Fork.getCalledOperand(), Arguments)
      ->setAttributes(Fork.getAttributes());
  Fork.eraseFromParent();
}

/// __kmpc_fork_call_if passes on one pointer at most. That now leads to the
/// task and the old pointer, in the frame of the holder, which awaits the team.
void carryInPair(CallInst &Fork, Function &Entry) {
  Carrier Added(Entry, ThreadParameters, /*TakesPointer=*/true);
  if (Entry.arg_size() > ThreadParameters)
    Added.Arguments.push_back(Added.Builder.CreatePointerCast(
        loadWord(Added.Builder, Added.lastParameter(), 1),
        Entry.getArg(ThreadParameters)->getType()));
  Added.finish(loadWord(Added.Builder, Added.lastParameter(), 0), Fork,
               ForkEntry);

  Type *Word = bytePointer(Fork.getContext());
  Value *Pair = IRBuilder<>(&Fork.getFunction()->getEntryBlock().front())
                    .CreateAlloca(ArrayType::get(Word, 2));
  IRBuilder<> Builder(&Fork);
  Value *Task = taskHere(Builder);
  Builder.CreateStore(Task, wordAt(Builder, Pair, 0));
  Builder.CreateStore(Fork.getArgOperand(ForkIfData), wordAt(Builder, Pair, 1));
  Fork.setArgOperand(ForkCount, Builder.getInt32(1));
  Fork.setArgOperand(ForkIfData, Builder.CreatePointerCast(Pair, Word));
}

/// A task's record ends with its private variables, and libomp knows only its
/// size. So a word after them moves no field, and is copied along with them
/// into each part of a taskloop.
void carryInRecord(CallInst &Allocation, Function &Entry) {
  auto *Size = cast<ConstantInt>(Allocation.getArgOperand(TaskSize));
  const uint64_t WordSize = Entry.getParent()->getDataLayout().getPointerSize();
  const uint64_t Index = divideCeil(Size->getZExtValue(), WordSize);
  Allocation.setArgOperand(
      TaskSize, ConstantInt::get(Size->getType(), (Index + 1) * WordSize));
  IRBuilder<> Builder(Allocation.getNextNode());
  Builder.SetCurrentDebugLocation(Allocation.getDebugLoc());
  Value *Task = taskHere(Builder);
  Builder.CreateStore(Task, wordAt(Builder, &Allocation, Index));

  // Flang's entry has no parameter for a record of which it uses nothing.
  const bool LacksRecord = Entry.arg_size() == 1;
  Carrier Added(Entry, Entry.arg_size(), /*TakesPointer=*/LacksRecord);
  Added.finish(loadWord(Added.Builder, Added.lastParameter(), Index),
               Allocation, TaskEntry);
}

/// A worker waits for the end of a region inside libomp, and runs no compiled
/// code until the next one. So the team meets just before, where that wait can
/// have a row. The threads that cancel a region skip its barriers, so it gets
/// none.
void addLastBarrier(Function &Body, const CallInst &Fork) {
  if (any_of(directCallsIn(Body), [](const CallInst *Call) {
        return calleeOf(*Call)->getName() == "__kmpc_cancel";
      }))
    return;
  Value *Place = Fork.getArgOperand(0);
  for (BasicBlock &Block : Body)
    if (isa<ReturnInst>(Block.back())) {
      IRBuilder<> Builder(&Block.back());
      Type *Number = Builder.getInt32Ty();
      Builder
          .CreateCall(Body.getParent()->getOrInsertFunction(
                          "__kmpc_barrier", Builder.getVoidTy(),
                          Place->getType(), Number),
                      {Place, Builder.CreateLoad(Number, Body.getArg(0))})
          ->setDoesNotThrow();
    }
}

/// One of libomp's functions that are given an entry.
struct Starter {
  StringRef Symbol;
  ConstructKind Kind;
  unsigned EntryPlace;
  void (*Carry)(CallInst &, Function &Entry);
};

constexpr Starter Starters[] = {
    {"__kmpc_fork_call", ConstructKind::Region, ForkEntry, carryInArgument},
    {"__kmpc_fork_call_if", ConstructKind::Region, ForkEntry, carryInPair},
    {"__kmpc_fork_teams", ConstructKind::Teams, ForkEntry, carryInArgument},
    {"__kmpc_omp_task_alloc", ConstructKind::Task, TaskEntry, carryInRecord},
    {"__kmpc_omp_target_task_alloc", ConstructKind::Task, TaskEntry,
     carryInRecord}};

/// Follows the constructs of one function of the source, nested ones included.
class ConstructFollower {
public:
  ConstructFollower(Function &Source, bool AddsBarriers)
      : Source(Source), AddsBarriers(AddsBarriers) {}

  void followIn(Function &Holder) {
    unsigned SerializedLine = 0;
    for (CallInst *Call : directCallsIn(Holder)) {
      Function &Callee = *calleeOf(*Call);
      const Starter *Start = find_if(Starters, [&](const Starter &Each) {
        return Each.Symbol == Callee.getName();
      });
      if (Start != std::end(Starters))
        followStart(*Call, *Start);
      else if (Callee.getName() == "__kmpc_serialized_parallel")
        SerializedLine = pragmaLineOf(*Call);
      else if (isOutlined(Callee))
        adopt(Callee, ConstructKind::Region, SerializedLine);
    }
  }

private:
  void followStart(CallInst &Call, const Starter &Start) {
    auto *Entry = dyn_cast<Function>(
        Call.getArgOperand(Start.EntryPlace)->stripPointerCasts());
    if (!Entry || !(isOutlined(*Entry) || Bodies.count(Entry)))
      return;
    adopt(*Entry, Start.Kind, pragmaLineOf(Call));
    if (Function *Body = Bodies.lookup(Entry);
        AddsBarriers && Start.Kind == ConstructKind::Region &&
        WithBarrier.insert(Body).second)
      addLastBarrier(*Body, Call);
    Start.Carry(Call, *Entry);
  }

  /// Makes the body of \p Entry the construct's one row, if it is not yet.
  void adopt(Function &Entry, ConstructKind Kind, unsigned Line) {
    if (Bodies.count(&Entry))
      return;
    // Its row must be current at the construct, even where it is inlined and
    // where other functions are only counted.
    Source.addFnAttr(attr::Keep);
    Function &Body = bodyOf(Entry);
    Bodies[&Entry] = &Body;
    leaveUnprofiled(Entry);
    forgetRules(Body);
    for (const char *Rule : {attr::Skip, attr::Lines, attr::Keep, attr::Global})
      if (Source.hasFnAttribute(Rule))
        Body.addFnAttr(Source.getFnAttribute(Rule));
    Body.addFnAttr(attr::Construct, std::to_string(Line));
    // A sample's stack ends at the carrier, so the body needs its own frame.
    Body.removeFnAttr(Attribute::AlwaysInline);
    Body.addFnAttr(Attribute::NoInline);
    rename(Body, constructSymbol(symbolOf(Source), Kind,
                                 ++Counts[static_cast<unsigned>(Kind)]));
    followIn(Body);
  }

  Function &Source;
  bool AddsBarriers;
  /// The key is an entry.
  SmallDenseMap<const Function *, Function *> Bodies;
  SmallPtrSet<const Function *, 4> WithBarrier;
  SmallDenseMap<unsigned, unsigned> Counts;
};

} // namespace

void followOpenMP(Module &M, bool AddsBarriers) {
  if (none_of(M, isOutlined))
    return;
  SmallVector<Function *> Sources;
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasFnAttribute(attr::Done))
      continue;
    if (servesClause(F))
      leaveUnprofiled(F);
    else if (!isOutlined(F))
      Sources.push_back(&F);
  }
  for (Function *Source : Sources)
    ConstructFollower(*Source, AddsBarriers).followIn(*Source);
}

} // namespace dwell
