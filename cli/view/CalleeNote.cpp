#include "cli/view/CalleeNote.h"

#include "cli/analysis/Wording.h"
#include "cli/support/Units.h"
#include "common/names/Names.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

/// Names and their percentages.
using Shares = std::vector<std::pair<std::string, double>>;

Shares chiefShares(const Profile &P, ArrayRef<Callee> Callees, int64_t Whole) {
  // Overloads and instantiations have one bare name.
  Shares All;
  for (const auto &[Index, Amount] : Callees) {
    const Function &F = P.Functions[Index];
    // Such a name may be the user's own text.
    const bool IsKept = F.Name == F.Symbol && F.Kind != FunctionKind::Inlined;
    const std::string Name = IsKept ? F.Name : shortName(F.Name, Detail::Bare);
    auto Same =
        find_if(All, [&](const auto &Each) { return Each.first == Name; });
    if (Same == All.end())
      Same = All.insert(Same, {Name, 0});
    Same->second += percentOf(Amount, Whole);
  }
  stable_sort(All,
              [](const auto &A, const auto &B) { return A.second > B.second; });
  for (auto &Each : All)
    Each.second = std::round(Each.second);
  erase_if(All, [](const auto &Each) {
    return Each.second < limit::LeastCalleePercent;
  });
  All.resize(std::min(All.size(), limit::MostCallees));
  return All;
}

StringRef unscoped(StringRef Name) {
  return Name.contains("::") ? Name.rsplit("::").second : Name;
}

std::string describe(const Shares &Chief, bool HasScopes) {
  std::vector<std::string> Parts;
  for (const auto &[Name, Percent] : Chief)
    Parts.push_back((HasScopes ? Name : unscoped(Name).str()) +
                    (Percent >= limit::WholeCalleePercent
                         ? ""
                         : " " + wholePercent(Percent)));
  return "[" + join(Parts, ", ") + "]";
}

} // namespace

void noteCallees(const Terminal &T, const Profile &P, ArrayRef<Callee> Callees,
                 int64_t Whole, bool IsHot, Cell &Source) {
  /// About this many columns hold a line's figures.
  constexpr size_t FigureColumns = 50;
  const Shares Chief = chiefShares(P, Callees, Whole);
  if (Chief.empty())
    return;
  Source.Note = describe(Chief, /*HasScopes=*/true);
  if (T.Columns != 0 &&
      FigureColumns + Source.Text.size() + Source.Note.size() > T.Columns)
    Source.Note = describe(Chief, /*HasScopes=*/false);
  const auto &[Name, Percent] = Chief.front();
  Source.NeedsNote =
      IsHot && (Percent < limit::WholeCalleePercent ||
                !StringRef(Source.Text).contains(unscoped(Name)));
}

} // namespace dwell
