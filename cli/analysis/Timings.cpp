#include "cli/analysis/Timings.h"

#include "cli/analysis/Suspensions.h"
#include "cli/analysis/Wording.h"
#include "cli/model/Forest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Makes the tree of one call from the contexts that had time in it.
class TreeMaker {
public:
  /// \p Own is the timed function, or NoIndex for a phase.
  TreeMaker(const Profile &P, Fates &Decided, uint32_t Own)
      : P(P), Decided(Decided), Own(Own), Parts{{{}, NoIndex, Own}} {}

  Breakdown make(const RowTimes &Times, ArrayRef<Row> Rows,
                 const TrackIndexes &Indexes) && {
    const ArrayRef<uint32_t> ContextOfRow = Indexes.ContextOfRow;
    Breakdown Made;
    Made.DurationNs = Made.UnseenNs = Times.DurationNs;
    Made.Looks = Times.Looks;
    for (const auto &[Row, Time] : Times.Parts) {
      Made.UnseenNs -= Time.SelfNs;
      if (Decided.drops(ContextOfRow[Row])) {
        Made.LeftOutNs += Time.SelfNs;
        continue;
      }
      const uint32_t Index = partOf(ContextOfRow[Row]);
      // No thread waits while a coroutine is suspended.
      if (const uint32_t Await = Indexes.FunctionOfSite(Rows[Row].Site);
          Await != NoIndex && isAwait(P.Functions[Await])) {
        const uint32_t Below = childOf(Index, Await);
        Parts[Below].SelfNs += Time.SelfNs;
      } else {
        Parts[Index] += Time;
      }
    }
    Made.Parts = inDepthFirstOrder();
    return Made;
  }

private:
  /// A path starts at the outermost call of the timed function. Recursion is
  /// folded in the contexts, so the level of the call itself is not known. Past
  /// DWELL_MAX_CONTEXTS a path may lack the function, and is then taken whole.
  uint32_t partOf(uint32_t ContextIndex) {
    SmallVector<uint32_t, 16> Path;
    size_t Below = SIZE_MAX;
    for (uint32_t I = ContextIndex; I != NoIndex; I = P.Contexts[I].Parent) {
      if (Decided.of(I) != Fate::Kept)
        continue;
      if (P.Contexts[I].Function == Own)
        Below = Path.size();
      Path.push_back(P.Contexts[I].Function);
    }
    Path.resize(std::min(Below, Path.size()));
    uint32_t Index = 0;
    for (const uint32_t Callee : reverse(Path))
      Index = childOf(Index, Callee);
    return Index;
  }

  uint32_t childOf(uint32_t Parent, uint32_t Callee) {
    const auto [It, IsNew] =
        Children.try_emplace({Parent, Callee}, Parts.size());
    if (IsNew)
      Parts.push_back({{}, Parent, Callee});
    return It->second;
  }

  std::vector<StoryRow> inDepthFirstOrder() const {
    Forest Tree(Parts);
    Tree.sortChildren([&](uint32_t A, uint32_t B) {
      return Parts[A].Function < Parts[B].Function;
    });
    std::vector<StoryRow> Ordered;
    uint32_t Current = NoIndex;
    Tree.walk(
        [&](uint32_t Index) {
          Ordered.push_back({Parts[Index], Current, Parts[Index].Function});
          Current = Ordered.size() - 1;
          return true;
        },
        [&](uint32_t) { Current = Ordered[Current].Parent; });
    return Ordered;
  }

  const Profile &P;
  Fates &Decided;
  uint32_t Own;
  std::vector<StoryRow> Parts;
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Children;
};

/// Returns the mean of the typical calls within half an octave of the median,
/// or else of those nearest to it.
RowTimes typicalOf(const CallHistory &History, uint64_t MedianNs) {
  const auto Distance = [&](unsigned Bucket) {
    return std::abs(static_cast<int>(Bucket) -
                    static_cast<int>(format::bucketOf(MedianNs)));
  };
  int Nearest = format::NumBuckets;
  for (const unsigned Bucket : make_first_range(History.Typical))
    Nearest = std::min(Nearest, Distance(Bucket));
  CallSum Sum;
  for (const auto &[Bucket, Each] : History.Typical)
    if (Distance(Bucket) <= std::max(Nearest, limit::TypicalBuckets))
      Sum.add(Each);
  RowTimes Mean{Sum.meanNs(), Sum.Looks, {}};
  for (const auto &[Row, Time] : Sum.Parts)
    Mean.Parts[Row] = {Time.SelfNs / Sum.Calls, Time.WaitNs / Sum.Calls,
                       Time.EstimatedNs / Sum.Calls};
  return Mean;
}

struct TimingMaker {
  void addCalls(const CallHistory &History, Timing &Into) const {
    const auto TreeOf = [&](const RowTimes &Times) {
      return TreeMaker(P, Decided, Into.Function).make(Times, Rows, Indexes);
    };
    for (const KeptCall *Each : History.longest()) {
      if (Each->IsOpen && !Into.isPhase())
        Into.Durations.addCall(Each->DurationNs);
      SlowCall Call;
      static_cast<Breakdown &>(Call) = TreeOf(*Each);
      static_cast<Occasion &>(Call) = *Each;
      if (Each->Within != NoIndex)
        Call.Within = PhaseOfPath[Each->Within];
      if (Call.LeftOutNs == 0 || Call.seen().SelfNs != 0)
        Into.Slowest.push_back(std::move(Call));
    }
    if (!History.Typical.empty())
      Into.Typical = TreeOf(typicalOf(History, Into.Durations.medianNs()));
  }

  const Profile &P;
  Fates &Decided;
  ArrayRef<Row> Rows;
  const TrackIndexes &Indexes;
  ArrayRef<uint32_t> PhaseOfPath;
};

} // namespace

void addTimings(const Track &T, const PhasePaths &Paths,
                const TrackIndexes &Indexes, Fates &Decided, Profile &P) {
  std::vector<Timing> OfPhases(P.Phases.size());
  for (size_t I = 0; I != OfPhases.size(); ++I) {
    Timing &Each = OfPhases[Indexes.PhaseOfRow[I]];
    Each.Phase = Indexes.PhaseOfRow[I];
    Each.Durations = T.phases()[I];
  }
  std::vector<uint32_t> PhaseOfPath;
  if (!T.Calls.Histories.empty())
    for (const uint32_t Row : T.findPhases(Paths))
      PhaseOfPath.push_back(Row == NoIndex ? NoIndex : Indexes.PhaseOfRow[Row]);

  const TimingMaker Maker{P, Decided, T.rows(), Indexes, PhaseOfPath};
  for (const auto &[Key, History] : T.Calls.Histories) {
    const uint32_t Index = Key.IsPhase ? PhaseOfPath[Key.Index]
                                       : Indexes.FunctionOfSite(Key.Index);
    if (Index == NoIndex)
      continue;
    if (Key.IsPhase) {
      Maker.addCalls(History, OfPhases[Index]);
      continue;
    }
    Timing Own{Index, NoIndex, History.Ended, {}, {}};
    Maker.addCalls(History, Own);
    if (Own.Durations.Calls != 0)
      P.Timings.push_back(std::move(Own));
  }
  llvm::sort(P.Timings, [](const Timing &A, const Timing &B) {
    return A.Function < B.Function;
  });
  std::move(OfPhases.begin(), OfPhases.end(), std::back_inserter(P.Timings));
}

void linkTimings(Profile &P) {
  erase_if(P.Timings, [&](const Timing &Each) {
    return !Each.isPhase() && !P.Functions[Each.Function].IsUsed;
  });
  for (uint32_t I = 0; I != P.Timings.size() && !P.Timings[I].isPhase(); ++I)
    P.Functions[P.Timings[I].Function].Timing = I;
}

std::string titleOfPath(ArrayRef<std::string> Names) {
  constexpr char Step[] = " › ";
  if (Names.size() <= 2 * limit::NamesAtEachEnd + 1)
    return join(Names, Step);
  return join(Names.take_front(limit::NamesAtEachEnd), Step) + Step + "…" +
         Step + join(Names.take_back(limit::NamesAtEachEnd), Step);
}

} // namespace dwell
