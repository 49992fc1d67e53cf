#include "cli/html/PageNames.h"

#include "cli/analysis/Labels.h"
#include "cli/analysis/Suspensions.h"
#include "cli/analysis/SystemHeaders.h"
#include "cli/analysis/UnknownPaths.h"
#include "cli/analysis/Waits.h"
#include "cli/html/PageData.h"
#include "cli/model/Locks.h"
#include "cli/support/Text.h"
#include "common/names/Spellings.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Fields that say nothing new are left out, since functions can be most of a
/// page.
void writeFunction(json::OStream &J, const Function &F, StringRef Label,
                   StringRef Place, const PageSources &Sources) {
  J.attribute("label", printable(Label));
  if (F.Name != Label)
    J.attribute("name", printable(F.Name));
  if (F.Symbol != F.Name)
    J.attribute("symbol", printable(F.Symbol));
  J.attribute("file", Sources.indexOf(F.File));
  J.attribute("line", F.Line);
  J.attribute("kind", F.kindName());
  if (F.Kind == FunctionKind::Library)
    J.attribute("module", printable(F.Module));
  if (Place != locationOf(F))
    J.attribute("place", printable(Place));
  if (F.HasBriefPath)
    J.attribute("hasBriefPath", true);
  if (foldsIntoCaller(F))
    J.attribute("folds", true);
  if (isUnknownPath(F))
    J.attribute("isUnknownPath", true);
  if (isAwait(F))
    J.attribute("isAwait", true);
  if (F.IsDynamic)
    J.attribute("isDynamic", true);
  if (F.isExternal() && waitsForLock(F.Symbol))
    J.attribute("waitsForLock", true);
  if (waitsForWork(F))
    J.attribute("waitsForWork", true);
  if (const unsigned Last = Sources.lastLineOf(F))
    J.attribute("lastLine", Last);
}

void writeFile(json::OStream &J, const PageFile &File) {
  J.attribute("path", printable(File.Path));
  J.attribute("problem", printable(File.Problem));
  J.attributeObject("text", [&] {
    for (const auto &[Line, Text] : File.Text)
      J.attribute(std::to_string(Line), Text);
  });
}

/// A spelling that is part of the name is written as its range. Bytes are
/// JavaScript's characters only in ASCII.
void writeSpellingsOf(json::OStream &J, const Function &F, StringRef Label) {
  if (F.Name == F.Symbol)
    return;
  const std::string Name = printable(F.Name);
  std::vector<std::string> Known{F.Name, F.Symbol, Label.str()};
  bool IsPlainest = true;
  for (std::string &Each : spellingsOf(F.Symbol, F.File)) {
    if (!std::exchange(IsPlainest, false) && is_contained(Known, Each))
      continue;
    const std::string Text = printable(Each);
    const size_t At = isASCII(Name) ? Name.find(Text) : std::string::npos;
    if (At == std::string::npos)
      J.value(Text);
    else
      J.value(json::Array{At, At + Text.size()});
    Known.push_back(std::move(Each));
  }
}

} // namespace

void PageNames::write(json::OStream &J, const PageSources &Sources) const {
  const std::vector<std::string> Places = placesOf(Functions, Labels);
  J.object([&] {
    writeObjects(J, "metrics", Metrics, [&](const Metric &M) {
      J.attribute("name", definitionOf(M).Name);
      J.attribute("heading", definitionOf(M).Heading);
      J.attribute("unit", unitName(M, "count"));
      J.attribute("hasInclusiveForm", hasInclusiveForm(M));
      J.attribute("isThreadTime", isThreadTime(M));
      J.attribute("isOfHeap", isOfHeap(M));
      J.attribute("isCountedInRows", isCountedInRows(M));
      J.attribute("index", &M - Metrics.data());
    });
    writeObjects(J, "functions", seq<size_t>(0, Labels.size()), [&](size_t I) {
      writeFunction(J, *Functions[I], Labels[I], Places[I], Sources);
      if (Functions[I]->Kind == FunctionKind::Library &&
          OwnModules.contains(Functions[I]->Module))
        J.attribute("isOwn", true);
    });
    writeObjects(J, "files", Sources.files(),
                 [&](const PageFile &File) { writeFile(J, File); });
    J.attributeObject("openingSettings", [&] {
      for (const auto &[Name, Values] : Opening)
        J.attribute(Name, printableList(Values));
    });
  });
}

void PageNames::writeSpellings(json::OStream &J) const {
  J.array([&] {
    for (size_t I = 0; I != Labels.size(); ++I)
      J.array([&] { writeSpellingsOf(J, *Functions[I], Labels[I]); });
  });
}

} // namespace dwell
