#include "pass/work/WorkMaps.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/MD5.h"

#include "common/names/Names.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"
#include "pass/support/Tables.h"
#include "rt/abi/WorkMap.h"

using namespace llvm;

namespace dwell {
namespace {

std::string modelOf(const Module &M) {
  StringRef Compiler = "LLVM " LLVM_VERSION_STRING;
  if (const NamedMDNode *Given = M.getNamedMetadata("llvm.ident");
      Given && Given->getNumOperands())
    Compiler = cast<MDString>(Given->getOperand(0)->getOperand(0))->getString();
  return (Compiler + " for " + Triple(M.getTargetTriple()).getArchName() +
          ", weights " + Twine(WeightsVersion))
      .str();
}

} // namespace

class WorkMaps::Encoder {
public:
  Encoder(WorkMaps &Owner, const Function &F) : Owner(Owner), F(F) {}

  std::string encode(const FlowPlan &Plan, ArrayRef<Charge> Charges) {
    text(modelOf(Owner.M));
    std::vector<ByFrame> ByValue(Plan.Counters.size() + Plan.Sums.size());
    for (const Charge &Each : Charges) {
      Amounts &Sum = ByValue[Each.Value][numberOf(Each.Where)];
      Sum.Work += Each.Work;
      Sum.Calls += Each.Calls;
    }
    for (const auto &Terms : Plan.Sums) {
      number(Terms.size());
      for (const FlowPlan::Term &Each : Terms)
        number(2 * uint64_t{Each.Value} + Each.IsSubtracted);
    }
    for (const ByFrame &Each : ByValue)
      writeCharges(Each);
    return Out.str();
  }

  size_t numFrames() const { return Frames.size(); }

  /// It does not depend on where the texts lie, so that the copies of an inline
  /// function share one map at run time.
  uint64_t hash(size_t NumCounters) {
    Digest.update(std::to_string(NumCounters));
    MD5::MD5Result Result;
    Digest.final(Result);
    return Result.low() | 1;
  }

private:
  struct Amounts {
    uint64_t Work = 0, Calls = 0;
  };
  /// The key is a frame's number.
  using ByFrame = std::map<unsigned, Amounts>;

  void writeCharges(const ByFrame &Charges) {
    uint64_t Work = 0, Size = 0;
    for (const auto &[Frame, Each] : Charges) {
      Work += Each.Work;
      Size += getULEB128Size(Frame) + getULEB128Size(Each.Work) +
              getULEB128Size(Each.Calls);
    }
    number(Work);
    number(Size);
    for (const auto &[Frame, Each] : Charges) {
      number(Frame);
      number(Each.Work);
      number(Each.Calls);
    }
  }

  void number(uint64_t Value) {
    uint8_t Encoded[10];
    const ArrayRef<uint8_t> Used(Encoded, encodeULEB128(Value, Encoded));
    Digest.update(Used);
    Out.write(reinterpret_cast<const char *>(Encoded), Used.size());
  }

  void text(StringRef Text) {
    Digest.update(Text);
    Digest.update(ArrayRef<uint8_t>{0});
    encodeULEB128(Owner.offsetOf(Text), Out);
  }

  void file(const DIFile *File) {
    text(File ? Owner.Files.get(*File).Path : "");
  }

  /// Returns one more than the index of the frame for \p Where, or 0 for null.
  /// It writes the frame if that is new.
  unsigned numberOf(const DILocation *Where) {
    if (!Where)
      return 0;
    const unsigned Caller = numberOf(Where->getInlinedAt());
    const DISubprogram &Source = *Where->getScope()->getSubprogram();
    const auto [Found, IsNew] = Frames.try_emplace(
        {Caller, &Source, Where->getFile(), Where->getLine()},
        Frames.size() + 1);
    if (IsNew) {
      number(Caller);
      text(!Caller                           ? originalSymbol(symbolOf(F))
           : Source.getLinkageName().empty() ? Source.getName()
                                             : Source.getLinkageName());
      file(Where->getFile());
      number(Where->getLine());
      file(Source.getFile());
      number(Source.getLine());
    }
    return Found->second;
  }

  WorkMaps &Owner;
  const Function &F;
  std::string Bytes;
  raw_string_ostream Out{Bytes};
  MD5 Digest;
  std::map<std::tuple<unsigned, const DISubprogram *, const DIFile *, unsigned>,
           unsigned>
      Frames;
};

uint64_t WorkMaps::offsetOf(StringRef Text) {
  const auto [Found, IsNew] = Offsets.try_emplace(Text, Texts.size());
  if (IsNew)
    Texts.append(Text.begin(), Text.end()).push_back('\0');
  return Found->second;
}

WorkMapRef WorkMaps::add(const Function &F, const FlowPlan &Plan,
                         ArrayRef<Charge> Charges) {
  if (!TextsPlaceholder) {
    TextsPlaceholder = placeholderFor(M);
    SparePlaceholder = placeholderFor(M);
  }
  MostCounters = std::max(MostCounters, Plan.Counters.size());
  Encoder Writer(*this, F);
  const std::string Bytes = Writer.encode(Plan, Charges);
  const uint64_t Hash = Writer.hash(Plan.Counters.size());

  IRBuilder<> Builder(M.getContext());
  GlobalVariable *Own = placeholderFor(M);
  Constant *Contents = ConstantStruct::getAnon(
      {Builder.getInt64(Hash),
       relative(SparePlaceholder, byteAt(Own, offsetof(abi::WorkMap, Spare))),
       relative(TextsPlaceholder, byteAt(Own, offsetof(abi::WorkMap, Texts))),
       Builder.getInt32(Plan.Counters.size()),
       Builder.getInt32(Plan.Sums.size()), Builder.getInt32(Writer.numFrames()),
       Builder.getInt32(Bytes.size()),
       ConstantDataArray::getString(M.getContext(), Bytes, false)});
  return {replacePlaceholder(*Own, Contents, /*IsConstant=*/true, "dwell.map"),
          Hash};
}

void WorkMaps::finish() {
  if (!TextsPlaceholder)
    return;
  LLVMContext &Context = M.getContext();
  replacePlaceholder(*TextsPlaceholder,
                     ConstantDataArray::getString(Context, Texts, false),
                     /*IsConstant=*/true, "dwell.texts");
  replacePlaceholder(*SparePlaceholder,
                     Constant::getNullValue(ArrayType::get(
                         Type::getInt8Ty(Context),
                         sizeof(abi::Tally) + MostCounters * sizeof(uint64_t))),
                     /*IsConstant=*/false, "dwell.spare");
}

} // namespace dwell
