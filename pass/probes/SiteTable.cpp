#include "pass/probes/SiteTable.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include "common/names/Names.h"
#include "pass/probes/EndLines.h"
#include "pass/rules/Attributes.h"
#include "pass/support/Calls.h"
#include "pass/support/Tables.h"

using namespace llvm;

namespace dwell {
namespace {

/// This runs before any constructor that a program can declare.
constexpr int ConstructorPriority = 1;

} // namespace

SiteInfo siteOf(const Function &F, SourceFiles &Files) {
  SourceFile &File = Files.of(F);
  const DISubprogram *Source = F.getSubprogram();
  const Attribute Whole = F.getFnAttribute(attr::Coroutine);
  const StringRef Symbol =
      Whole.isValid() ? Whole.getValueAsString() : originalSymbol(symbolOf(F));
  const StringRef Suffix = symbolOf(F).substr(Symbol.size());
  SiteInfo Site = {
      F.hasFnAttribute(attr::External) ? abi::SiteKind::ExternalBody
                                       : abi::SiteKind::Function,
      Symbol.str(),
      File.Path,
      Source && !Source->getFilename().empty() ? Source->getLine() : 0,
      Suffix.empty() ? F.hasLocalLinkage() : !F.hasFnAttribute(attr::Global),
      File.isMapped() ? File.digest() : ""};
  Site.CopySuffix = Suffix.str();
  // Each file has its own copy of a construct in an inline function.
  if (const Attribute Pragma = F.getFnAttribute(attr::Construct);
      Pragma.isValid()) {
    Pragma.getValueAsString().getAsInteger(10, Site.Line);
    Site.IsLocal = !F.hasFnAttribute(attr::Global);
  }
  if (const unsigned End = endLineOf(F); Site.Line && End >= Site.Line)
    Site.LineCount = End - Site.Line + 1;
  return Site;
}

SiteRef SiteTable::add(SiteInfo Site) {
  if (!Placeholder)
    Placeholder = placeholderFor(M);
  const auto &[Known, Index] =
      *Indexes.try_emplace(std::move(Site), Indexes.size()).first;
  Constant *Cell = byteAt(Placeholder, sizeof(abi::SiteTable) +
                                           Index * sizeof(abi::SiteCell));
  ByCell[Cell] = &Known;
  return {Cell, Cell};
}

void SiteTable::noteSiblingCycle(const Value *Cell) {
  if (const SiteInfo *Site = ByCell.lookup(Cell))
    Site->MayJump = true;
}

void SiteTable::addSources() {
  if (!Placeholder && !M.getFunction(DWELL_SYMBOL_NAME(DWELL_ADD_SITES)))
    return;
  SetVector<const DIFile *> Used;
  for (const Function &F : M) {
    if (F.isDeclaration() || !F.getSubprogram())
      continue;
    Used.insert(F.getSubprogram()->getFile());
    for (const Instruction &I : instructions(F))
      if (!I.isDebugOrPseudoInst())
        for (const DILocation *At = I.getDebugLoc(); At;
             At = At->getInlinedAt()) {
          Used.insert(At->getFile());
          Used.insert(At->getScope()->getSubprogram()->getFile());
        }
  }
  for (const DIFile *Each : Used)
    if (Each)
      if (SourceFile &File = Files.get(*Each); !File.digest().empty())
        add({abi::SiteKind::Source, "", File.Path, 0, false, File.digest()});
}

void SiteTable::emitConstructor(Constant *Table) {
  IRBuilder<> Builder(M.getContext());
  FunctionCallee AddSites =
      M.getOrInsertFunction(DWELL_SYMBOL_NAME(DWELL_ADD_SITES),
                            Builder.getVoidTy(), Table->getType());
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
  Builder.CreateCall(AddSites, {Table});
  Builder.CreateRetVoid();
  appendToGlobalCtors(M, Constructor, ConstructorPriority);
}

void SiteTable::finish() {
  if (Indexes.empty())
    return;
  IRBuilder<> Builder(M.getContext());
  std::vector<const SiteInfo *> Sites(Indexes.size());
  for (const auto &[Site, Index] : Indexes)
    Sites[Index] = &Site;
  GlobalVariable *List = privateGlobal(
      M,
      ConstantDataArray::getString(M.getContext(), encodeSites(Sites), false),
      true, 1, "dwell.list");

  std::vector<uint32_t> Cells;
  for (uint32_t Index = 0; Index != Sites.size(); ++Index)
    Cells.insert(Cells.end(), {abi::NoSlot, 0,
                               Index | (Sites[Index]->StartsFunction
                                            ? abi::SiteCell::StartsFunction
                                            : 0)});
  Constant *Contents = ConstantStruct::getAnon(
      {relative(List, Placeholder), Builder.getInt32(Sites.size()),
       Builder.getInt64(0), Builder.getInt64(0),
       ConstantDataArray::get(M.getContext(), Cells)});
  Constant *Table = replacePlaceholder(*Placeholder, Contents,
                                       /*IsConstant=*/false, "dwell.sites");
  if (When == Listing::AtLoad)
    emitConstructor(Table);
}

} // namespace dwell
