#include "cli/view/SpreadView.h"

#include "cli/support/Units.h"
#include "cli/view/Cells.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Neighbouring buckets of a histogram, of which the first and last hold calls.
struct Bin {
  unsigned First, Last;
  uint64_t Calls;
};

std::vector<Bin> binsOf(const Spread &Durations) {
  constexpr size_t MostBins = 6;
  for (unsigned Width = 1;; ++Width) {
    std::vector<Bin> Bins;
    for (const auto &[Bucket, Count] : Durations.Histogram) {
      if (Count == 0)
        continue;
      if (Bins.empty() || Bucket >= Bins.back().First + Width)
        Bins.push_back({Bucket, Bucket, 0});
      Bins.back().Last = Bucket;
      Bins.back().Calls += Count;
    }
    if (Bins.size() <= MostBins)
      return Bins;
  }
}

} // namespace

std::string summaryOf(const Spread &Durations) {
  std::string Text = countOf(Durations.Calls, "call");
  if (Durations.Calls < 2)
    return Text;
  return Text + "  min " + formatTime(Durations.MinNs) + "  median " +
         formatTime(Durations.medianNs()) + "  p99 " +
         formatTime(Durations.p99Ns()) + "  max " + formatTime(Durations.MaxNs);
}

void printHistogram(const Terminal &T, const Spread &Durations) {
  const std::vector<Bin> Bins = binsOf(Durations);
  if (Bins.size() < 2)
    return;
  const std::pair<const char *, unsigned> Pointers[] = {
      {"median", format::bucketOf(Durations.medianNs())},
      {"p99", format::bucketOf(Durations.p99Ns())}};
  const uint64_t Count = Durations.counted();
  printTable(
      T,
      {{"from"}, {"to"}, {"calls"}, {"", Column::Words}, {"", Column::Words}},
      Bins.size(), [&](size_t I) {
        const Bin &Each = Bins[I];
        std::vector<StringRef> Names;
        for (const auto &[Name, Bucket] : Pointers)
          if (Each.First <= Bucket && Bucket <= Each.Last)
            Names.emplace_back(Name);
        // The rare calls are the ones that matter, so every bar can be seen.
        constexpr double ThinnestBar = 1;
        Cell From = timeCell(I == 0 ? Durations.MinNs
                                    : format::bucketStart(Each.First));
        From.Text.insert(0, "  ");
        return Cells{
            From,
            timeCell(I + 1 == Bins.size() ? Durations.MaxNs
                                          : format::bucketStart(Each.Last + 1)),
            countCell(Each.Calls),
            barCell(std::max(percentOf(Each.Calls, Count), ThinnestBar)),
            Cell(join(Names, ", "), Style::Dim)};
      });
}

} // namespace dwell
