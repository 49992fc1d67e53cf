#include "cli/export/DistinctNames.h"

#include "cli/analysis/Labels.h"
#include "cli/support/Text.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace dwell {

static std::string wellFormed(StringRef Name) {
  Name = Name.trim(' ');
  return Name.empty() ? "(unnamed)" : printable(Name);
}

std::vector<std::string> distinctNames(const Profile &P,
                                       std::vector<std::string> Names,
                                       void (*Adapt)(std::string &)) {
  const auto Clean = [Adapt](StringRef Name) {
    std::string Result = wellFormed(Name);
    if (Adapt)
      Adapt(Result);
    return Result;
  };
  std::vector<const Function *> Used;
  std::vector<std::string> UsedNames;
  for (size_t I = 0; I != Names.size(); ++I)
    if (P.Functions[I].IsUsed) {
      Used.push_back(&P.Functions[I]);
      UsedNames.push_back(std::move(Names[I]));
    }
  markVariants(Used, UsedNames);
  StringMap<unsigned> Bearers;
  for (size_t I = 0; I != Used.size(); ++I)
    ++Bearers[Names[Used[I] - P.Functions.data()] = Clean(UsedNames[I])];

  // Equal names get their file and line appended, which stay the same from one
  // profile to the next. Names that are still equal get a number.
  StringSet<> Taken;
  StringMap<unsigned> LastNumber;
  for (size_t I = 0; I != Names.size(); ++I) {
    if (!P.Functions[I].IsUsed)
      continue;
    std::string Stem = Names[I];
    const std::string Place = locationOf(P.Functions[I]);
    if (Bearers[Stem] > 1 && !Place.empty())
      Stem = Clean((Twine(Stem) + " (" + Place + ")").str());
    Names[I] = Stem;
    while (!Taken.insert(Names[I]).second)
      Names[I] = (Twine(Stem) + " #" + Twine(++LastNumber[Stem] + 1)).str();
  }
  return Names;
}

std::string profileName(const Profile &P) {
  return wellFormed(P.Processes.empty() ? "" : P.Processes.front().Program);
}

} // namespace dwell
