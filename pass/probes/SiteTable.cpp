#include "pass/probes/SiteTable.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include "pass/rules/Attributes.h"
#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

/// This runs before any constructor that a program can declare.
constexpr int ConstructorPriority = 1;

GlobalVariable *privateGlobal(Module &M, Constant *Value, bool IsConstant,
                              unsigned Alignment, const Twine &Name) {
  auto *Global = new GlobalVariable(M, Value->getType(), IsConstant,
                                    GlobalValue::PrivateLinkage, Value, Name);
  Global->setAlignment(Align(Alignment));
  // A record reaches its cell and strings by 32-bit offsets, so however long a
  // table is, it must not go among the program's large arrays.
  keepAmongSmallData(*Global);
  return Global;
}

Constant *byteAt(GlobalVariable *Base, size_t Offset) {
  LLVMContext &Context = Base->getContext();
  return ConstantExpr::getGetElementPtr(
      Type::getInt8Ty(Context), Base,
      ConstantInt::get(Type::getInt64Ty(Context), Offset));
}

/// Returns the value of an abi::Relative that lies at \p Field and points to \p
/// Target.
Constant *relative(Constant *Target, Constant *Field) {
  IntegerType *Wide = Type::getInt64Ty(Field->getContext());
  IntegerType *Narrow = Type::getInt32Ty(Field->getContext());
  if (!Target)
    return ConstantInt::get(Narrow, 0);
  return ConstantExpr::getTrunc(
      ConstantExpr::getSub(ConstantExpr::getPtrToInt(Target, Wide),
                           ConstantExpr::getPtrToInt(Field, Wide)),
      Narrow);
}

Constant *replaceStandIn(GlobalVariable *StandIn, ArrayRef<Constant *> Elements,
                         bool IsConstant, const Twine &Name) {
  Constant *Array = ConstantArray::get(
      ArrayType::get(Elements[0]->getType(), Elements.size()), Elements);
  Constant *Real = ConstantExpr::getPointerCast(
      privateGlobal(*StandIn->getParent(), Array, IsConstant, 8, Name),
      StandIn->getType());
  StandIn->replaceAllUsesWith(Real);
  StandIn->eraseFromParent();
  return Real;
}

} // namespace

SiteInfo SiteInfo::of(const Function &F, SourceFiles &Files) {
  SourceFile &File = Files.of(F);
  const DISubprogram *Source = F.getSubprogram();
  return {F.hasFnAttribute(attr::External) ? abi::SiteKind::ExternalBody
                                           : abi::SiteKind::Function,
          symbolOf(F).str(),
          File.Path,
          Source && !Source->getFilename().empty() ? Source->getLine() : 0,
          F.hasLocalLinkage(),
          File.isMapped() ? File.digest() : ""};
}

bool SiteInfo::operator<(const SiteInfo &Other) const {
  return std::tie(Line, Kind, Symbol, File) <
         std::tie(Other.Line, Other.Kind, Other.Symbol, Other.File);
}

SiteRef SiteTable::add(SiteInfo Site) {
  if (!Records) {
    Constant *Byte = ConstantInt::get(Type::getInt8Ty(M.getContext()), 0);
    Records = privateGlobal(M, Byte, false, 8, "");
    Cells = privateGlobal(M, Byte, false, 8, "");
  }
  const size_t Index =
      Indexes.try_emplace(std::move(Site), Indexes.size()).first->second;
  return {byteAt(Records, Index * sizeof(abi::SiteRecord)),
          byteAt(Cells, Index * sizeof(abi::SiteCell))};
}

Constant *SiteTable::string(StringRef Text) {
  Constant *&Known = Strings[Text];
  if (!Known) {
    // An unnamed address lets the linker merge equal strings of other objects.
    GlobalVariable *Global =
        privateGlobal(M, ConstantDataArray::getString(M.getContext(), Text),
                      true, 1, "dwell.text");
    Global->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    Known = Global;
  }
  return Known;
}

Constant *SiteTable::record(const SiteInfo &Site, size_t Index) {
  using abi::SiteRecord;
  IRBuilder<> Builder(M.getContext());
  auto Field = [&](size_t Offset, Constant *Target) {
    return relative(Target,
                    byteAt(Records, Index * sizeof(SiteRecord) + Offset));
  };
  auto Optional = [&](StringRef Text) {
    return Text.empty() ? nullptr : string(Text);
  };
  return ConstantStruct::getAnon(
      {Field(offsetof(SiteRecord, Cell),
             byteAt(Cells, Index * sizeof(abi::SiteCell))),
       Field(offsetof(SiteRecord, Symbol), string(Site.Symbol)),
       Field(offsetof(SiteRecord, File), Optional(Site.File)),
       Field(offsetof(SiteRecord, FileDigest), Optional(Site.FileDigest)),
       Builder.getInt32(Site.Line),
       Builder.getInt8(static_cast<uint8_t>(Site.Kind)),
       Builder.getInt8(Site.IsLocal)});
}

void SiteTable::emitConstructor(Constant *Table) {
  IRBuilder<> Builder(M.getContext());
  FunctionCallee AddSites = M.getOrInsertFunction(
      DWELL_SYMBOL_NAME(DWELL_ADD_SITES), Builder.getVoidTy(), Table->getType(),
      Builder.getInt64Ty());
  // With a runtime of another ABI version, eager binding makes dlopen fail.
  // Lazy binding would end the process instead.
  cast<Function>(AddSites.getCallee())->addFnAttr(Attribute::NonLazyBind);
  cast<Function>(AddSites.getCallee())->addFnAttr(attr::Selected);

  Function *Constructor = Function::createWithDefaultAttr(
      FunctionType::get(Builder.getVoidTy(), false),
      GlobalValue::InternalLinkage, 0, "dwell.add_sites", &M);
  Constructor->addFnAttr(Attribute::NoUnwind);
  Constructor->addFnAttr(attr::Selected);
  Constructor->addFnAttr(attr::Done);
  Builder.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Constructor));
  Builder.CreateCall(AddSites, {Table, Builder.getInt64(Indexes.size())});
  Builder.CreateRetVoid();
  appendToGlobalCtors(M, Constructor, ConstructorPriority);
}

void SiteTable::finish() {
  if (Indexes.empty())
    return;
  IRBuilder<> Builder(M.getContext());
  const std::vector<Constant *> EmptyCells(
      Indexes.size(), ConstantStruct::getAnon({Builder.getInt32(abi::NoSlot),
                                               Builder.getInt32(0)}));
  std::vector<Constant *> Table(Indexes.size());
  for (const auto &[Site, Index] : Indexes)
    Table[Index] = record(Site, Index);
  Constant *RealRecords = replaceStandIn(Records, Table, true, "dwell.sites");
  replaceStandIn(Cells, EmptyCells, false, "dwell.cells");
  if (When == Listing::AtLoad)
    emitConstructor(RealRecords);
}

} // namespace dwell
