#include "pass/work/Library.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IntrinsicInst.h"

#include "pass/rules/Attributes.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"
#include "rt/abi/Allocators.h"
#include "rt/abi/Symbols.h"

using namespace llvm;

namespace dwell {
namespace {

// A change to any of these takes a new WeightsVersion.
constexpr unsigned AllocatorWeight = 80, FormatWeight = 500, ThrowWeight = 5000,
                   OtherWeight = 20;
constexpr unsigned BytesPerWork = 8;
/// The back end copies or fills this much without a call.
constexpr uint64_t MostInlineBytes = 128;

/// How to find the bytes that a function has gone through.
enum class Extent : uint8_t {
  None,
  ThirdArgument,
  Result,
  /// The length of the string that the first argument points to afterwards.
  FirstString,
  /// Up to the pointer that it returns, or else all of the string.
  StringSearch,
  /// The same, or else the third argument.
  MemorySearch,
  CommonStart,
  BoundedCommonStart,
};

Extent extentOf(StringRef Name) {
  static const std::pair<Extent, std::vector<StringRef>> Table[] = {
      {Extent::ThirdArgument,
       {"memcpy", "memmove", "mempcpy", "memset", "memcmp", "bcmp", "strncpy",
        "__memcpy_chk", "__memmove_chk", "__memset_chk", "__strncpy_chk"}},
      {Extent::Result, {"strlen", "strnlen", "strspn", "strcspn"}},
      {Extent::FirstString,
       {"strcpy", "stpcpy", "strcat", "strncat", "strdup", "strrchr", "sscanf",
        "__isoc99_sscanf", "__strcpy_chk", "__stpcpy_chk", "__strcat_chk",
        "__strncat_chk"}},
      {Extent::StringSearch, {"strchr", "strstr", "strpbrk"}},
      {Extent::MemorySearch, {"memchr"}},
      {Extent::CommonStart, {"strcmp", "strcasecmp", "strcoll"}},
      {Extent::BoundedCommonStart, {"strncmp", "strncasecmp"}}};
  for (const auto &[Kind, Names] : Table)
    if (is_contained(Names, Name))
      return Kind;
  return Extent::None;
}

/// Such names belong to the implementation of C or C++.
bool isOfStandardLibrary(StringRef Symbol) {
  constexpr StringLiteral Starts[] = {"__", "_ZS", "_ZNS", "_ZNKS"};
  return any_of(Starts,
                [&](StringRef Start) { return startsWith(Symbol, Start); });
}

bool isInlineCopy(const MemIntrinsic &Copy) {
  const auto *Bytes = dyn_cast<ConstantInt>(Copy.getLength());
  return Bytes && Bytes->getValue().ule(MostInlineBytes);
}

class ExtentBuilder : public IRBuilder<> {
public:
  explicit ExtentBuilder(CallBase &Call) : IRBuilder<>(&Call), Call(Call) {}

  Value *bytes(Extent Kind) {
    if (Kind == Extent::ThirdArgument)
      return argument(2);
    SetInsertPoint(afterReturnOf(Call));
    switch (Kind) {
    case Extent::Result:
      return &Call;
    case Extent::FirstString:
      return commonLength(argument(0), argument(0), unbounded());
    case Extent::StringSearch:
      return foundOr(commonLength(
          argument(0), argument(0),
          CreateSelect(CreateIsNull(&Call), unbounded(), getInt64(0))));
    case Extent::MemorySearch:
      return foundOr(argument(2));
    default:
      return commonLength(argument(0), argument(1),
                          Kind == Extent::CommonStart ? unbounded()
                                                      : argument(2));
    }
  }

private:
  Value *argument(unsigned Index) { return Call.getArgOperand(Index); }
  Value *unbounded() { return getInt64(UINT64_MAX); }
  Value *wide(Value *Size) { return CreateZExtOrTrunc(Size, getInt64Ty()); }

  Value *foundOr(Value *Otherwise) {
    return CreateSelect(CreateIsNull(&Call), wide(Otherwise),
                        CreateSub(CreatePtrToInt(&Call, getInt64Ty()),
                                  CreatePtrToInt(argument(0), getInt64Ty())));
  }

  Value *commonLength(Value *A, Value *B, Value *Most) {
    PointerType *Bytes = bytePointer(getContext());
    FunctionCallee Runtime = Call.getModule()->getOrInsertFunction(
        DWELL_SYMBOL_NAME(DWELL_COMMON_LENGTH), getInt64Ty(), Bytes, Bytes,
        getInt64Ty());
    auto &Declared = *cast<Function>(Runtime.getCallee());
    Declared.setDoesNotThrow();
    Declared.addFnAttr(attr::Selected);
    return CreateCall(Runtime, {CreatePointerCast(A, Bytes),
                                CreatePointerCast(B, Bytes), wide(Most)});
  }

  CallBase &Call;
};

} // namespace

Library::Library(const Module &M)
    : Names(std::make_unique<TargetLibraryInfoImpl>(
          Triple(M.getTargetTriple()))) {}

Library::~Library() = default;

bool Library::has(const Function &F) const {
  LibFunc Known;
  return F.isDeclarationForLinker() && !F.isIntrinsic() &&
         Names->getLibFunc(F, Known);
}

unsigned Library::weightOf(const CallBase &Call) const {
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&Call))
    return isInlineCopy(*Copy)
               ? divideCeil(
                     cast<ConstantInt>(Copy->getLength())->getZExtValue(),
                     BytesPerWork)
               : OtherWeight;
  const Function *Callee = calleeOf(Call);
  if (!Callee || Callee->isIntrinsic())
    return 0;
  if (!Callee->isDeclarationForLinker())
    return Callee->hasFnAttribute(attr::Skip) ? OtherWeight : 0;
  const StringRef Symbol = symbolOf(*Callee);
  if (abi::isAllocator(Symbol))
    return AllocatorWeight;
  if (Symbol == "__cxa_throw" || Symbol == "__cxa_rethrow")
    return ThrowWeight;
  if (!has(*Callee) && !isOfStandardLibrary(Symbol))
    return 0;
  return Symbol.contains("printf") || Symbol.contains("scanf") ? FormatWeight
                                                               : OtherWeight;
}

Value *Library::addSizedWork(CallBase &Call) const {
  const auto *Copy = dyn_cast<MemIntrinsic>(&Call);
  const Function *Callee = Call.getCalledFunction();
  const Extent Kind = Copy && !isInlineCopy(*Copy) ? Extent::ThirdArgument
                      : Callee && has(*Callee)     ? extentOf(symbolOf(*Callee))
                                                   : Extent::None;
  if (Kind == Extent::None || Call.isMustTailCall())
    return nullptr;
  ExtentBuilder Builder(Call);
  Value *Bytes =
      Builder.CreateZExtOrTrunc(Builder.bytes(Kind), Builder.getInt64Ty());
  return Builder.CreateLShr(Bytes, Log2_32(BytesPerWork));
}

} // namespace dwell
