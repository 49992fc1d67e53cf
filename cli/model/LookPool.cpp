#include "cli/model/LookPool.h"

#include "rt/abi/Proportion.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

constexpr format::RowColumn Times[] = {format::SelfNs, format::CpuNs,
                                       format::NoCoreNs};

/// The part of a time in \p Values that is an estimate.
uint64_t estimated(const ColumnValues &Values, format::RowColumn Time) {
  return partOf(Values[Time],
                std::min(Values[format::EstimatedNs], Values[format::SelfNs]),
                Values[format::SelfNs]);
}

bool isShort(const Track &Thread) {
  uint64_t CpuNs = 0;
  for (const Row &Each : Thread.rows())
    CpuNs += estimated(Each.Values, format::CpuNs);
  return CpuNs != 0 && CpuNs < PooledThreadNs;
}

/// A call that was open at a fork is not counted, and yet it ran.
uint64_t callsOf(const ColumnValues &Values) {
  return std::max<uint64_t>(Values[format::Calls], !Values.isZero());
}

/// What lies in one row and one path of phases, or outside all phases.
struct Slice {
  uint32_t Row;
  /// It is null outside all phases.
  ColumnValues *Share;
  ColumnValues Values;
  uint64_t Weight = 0;
};

std::vector<Slice> slicesOf(Track &Thread) {
  std::vector<Slice> All;
  for (const Row &Each : Thread.rows())
    All.push_back({static_cast<uint32_t>(All.size()), nullptr, Each.Values});
  for (auto &[Key, Values] : Thread.Shares.Rows) {
    All[Key.first].Values = All[Key.first].Values.beyond(Values);
    All.push_back({Key.first, &Values, Values});
  }
  return All;
}

} // namespace

uint64_t unplacedCpuNs(const ColumnValues &Values) {
  return Values[format::Looks] == 0 ? estimated(Values, format::CpuNs) : 0;
}

void LookPool::add(const Track &Thread) {
  if (!isShort(Thread))
    return;
  const std::vector<Row> &Rows = Thread.rows();
  addWithAncestors(
      Rows, std::vector<bool>(Rows.size(), true),
      [&](size_t I) {
        Row Counted = Rows[I];
        Counted.Values[format::Calls] = callsOf(Counted.Values);
        return Counted;
      },
      Sum);
}

void LookPool::place(Track &Thread) const {
  if (!isShort(Thread))
    return;
  const std::vector<uint32_t> InSum = Sum.findRows(Thread);
  std::vector<Slice> Slices = slicesOf(Thread);
  uint64_t Weights = 0;
  for (Slice &Each : Slices) {
    if (InSum[Each.Row] == NoIndex)
      continue;
    // Ticks that found a thread blocked are looks too, and say nothing of this.
    constexpr uint64_t OneLook = 1 << 16, MostLooks = 1 << 20;
    const ColumnValues &Pooled = Sum.rows()[InSum[Each.Row]].Values;
    const uint64_t Looks =
        partOf(std::min(Pooled[format::Looks], MostLooks) * OneLook,
               std::min(Pooled[format::CpuNs], Pooled[format::SelfNs]),
               Pooled[format::SelfNs]);
    Each.Weight =
        partOf(Looks, std::min(callsOf(Each.Values), Pooled[format::Calls]),
               Pooled[format::Calls]);
    Weights += Each.Weight;
  }
  if (Weights == 0)
    return;

  ColumnValues Unplaced;
  std::vector<ColumnValues> Taken(Slices.size());
  for (auto [Each, Own] : zip(Slices, Taken)) {
    if (unplacedCpuNs(Each.Values) == 0)
      continue;
    for (const format::RowColumn Time : Times)
      Own[Time] = estimated(Each.Values, Time);
    Own[format::EstimatedNs] = Own[format::SelfNs];
    Unplaced += Own;
  }
  for (auto [Each, Own] : zip(Slices, Taken)) {
    ColumnValues Given;
    for (const format::RowColumn Time : Times)
      Given[Time] = partOf(Unplaced[Time], Each.Weight, Weights);
    Given[format::EstimatedNs] = Given[format::SelfNs];
    Unplaced -= Given;
    Weights -= Each.Weight;
    for (ColumnValues *Values : {&Thread.valuesOfRow(Each.Row), Each.Share})
      if (Values)
        (*Values += Given) -= Own;
  }
}

} // namespace dwell
