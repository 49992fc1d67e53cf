#include "cli/commands/Naming.h"

#include "cli/analysis/KnownFunctions.h"
#include "cli/support/Failure.h"
#include "cli/support/Progress.h"
#include "cli/symbols/Symbolize.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dwell {
namespace {

/// The model's strings are UTF-8, and those of a binary may be anything.
void makeValid(std::string &Text) {
  if (!json::isUTF8(Text))
    Text = json::fixUTF8(Text);
}

} // namespace

Error checkBinaries(ArrayRef<std::string> Binaries) {
  for (const std::string &Folder : Binaries)
    if (!sys::fs::is_directory(Folder))
      return failure(Folder + ": --binaries needs a folder");
  return Error::success();
}

Expected<std::vector<std::string>> namePlaces(PlaceTable &Places,
                                              ArrayRef<std::string> Binaries,
                                              const KeptFiles &Kept,
                                              const BitVector &Wanted) {
  if (Error E = checkBinaries(Binaries))
    return E;

  std::vector<std::vector<uint32_t>> Unnamed(Places.modules().size());
  size_t Total = 0, Done = 0;
  for (uint32_t I = 0; I != Places.places().size(); ++I)
    if (const Place &At = Places.places()[I];
        At.Module != NoIndex && At.Frame == NoIndex && Wanted[I]) {
      Unnamed[At.Module].push_back(I);
      ++Total;
    }

  SymbolizeOptions Options;
  Options.Binaries = Binaries;
  Options.Kept = Kept;
  Progress Step("Naming samples", Total);
  Options.Progress = [&](size_t InModule) { Step.reach(Done + InModule); };

  const KnownFunctions Known(Places);
  std::vector<std::string> Warnings;
  for (uint32_t In = 0; In != Unnamed.size(); Done += Unnamed[In++].size()) {
    if (Unnamed[In].empty())
      continue;
    std::vector<uint64_t> Addresses;
    for (const uint32_t Index : Unnamed[In])
      Addresses.push_back(Places.places()[Index].Address);
    Symbolized Found = symbolize(Places.modules()[In], Addresses, Options);
    if (!Found.Warning.empty())
      makeValid(Warnings.emplace_back(Found.Warning));
    for (size_t I = 0; Found.Found && I != Addresses.size(); ++I) {
      for (SourceFrame &Each : Found.Frames[I]) {
        for (std::string *Text : {&Each.Symbol, &Each.File, &Each.FunctionFile})
          makeValid(*Text);
        Known.complete(Each);
      }
      Places.name(Unnamed[In][I], Found.Frames[I]);
    }
  }
  std::sort(Warnings.begin(), Warnings.end());
  return Warnings;
}

} // namespace dwell
