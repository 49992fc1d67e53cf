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

bool hasUnplacedTime(const ColumnValues &Values) {
  return Values[format::Looks] == 0 && estimatedCpuNs(Values) != 0;
}

/// A call that was open at a fork is not counted, and yet it ran.
uint64_t callsOf(const ColumnValues &Values) {
  return std::max<uint64_t>(Values[format::Calls], !Values.isZero());
}

/// What lies in one row and one path of phases, or outside all phases.
struct RowSlice {
  uint32_t Row;
  /// It is NoIndex outside all phases.
  uint32_t Path;
  uint64_t Weight;
  ColumnValues Unplaced;
};

/// Returns the part of a pooled context's looks that \p Values has earned.
uint64_t weightOf(const ColumnValues &Values, const ColumnValues &Pooled) {
  // Ticks that found a thread blocked are looks too, and say nothing of this.
  constexpr uint64_t OneLook = 1 << 16, MostLooks = 1 << 20;
  const uint64_t Looks =
      partOf(std::min(Pooled[format::Looks], MostLooks) * OneLook,
             std::min(Pooled[format::CpuNs], Pooled[format::SelfNs]),
             Pooled[format::SelfNs]);
  return partOf(Looks, std::min(callsOf(Values), Pooled[format::Calls]),
                Pooled[format::Calls]);
}

/// Returns the slices of \p Thread that give or take any time.
std::vector<RowSlice> slicesOf(const Track &Thread, const Track &Pool) {
  const std::vector<uint32_t> InPool = Pool.findRows(Thread);
  std::vector<RowSlice> Slices;
  const auto Add = [&](uint32_t Index, uint32_t Path,
                       const ColumnValues &Values) {
    const uint64_t Weight =
        InPool[Index] == NoIndex
            ? 0
            : weightOf(Values, Pool.rows()[InPool[Index]].Values);
    if (Weight == 0 && !hasUnplacedTime(Values))
      return;
    RowSlice &New = Slices.emplace_back(RowSlice{Index, Path, Weight, {}});
    if (hasUnplacedTime(Values))
      for (const format::RowColumn Time : Times)
        New.Unplaced[Time] = estimated(Values, Time);
  };
  const auto &Shares = Thread.Shares.Rows;
  auto Share = Shares.begin();
  for (uint32_t I = 0; I != Thread.rows().size(); ++I) {
    ColumnValues Outside = Thread.rows()[I].Values;
    for (; Share != Shares.end() && Share->first.first == I; ++Share)
      Outside = Outside.beyond(Share->second);
    Add(I, NoIndex, Outside);
  }
  for (const auto &[Key, Values] : Shares)
    Add(Key.first, Key.second, Values);
  return Slices;
}

} // namespace

uint64_t estimatedCpuNs(const ColumnValues &Values) {
  return Values[format::EstimatedNs] == 0 ? 0
                                          : estimated(Values, format::CpuNs);
}

bool LookPool::isShort(const Track &Thread) {
  uint64_t CpuNs = 0;
  for (const Row &Each : Thread.rows())
    CpuNs += estimatedCpuNs(Each.Values);
  return CpuNs != 0 && CpuNs < PooledThreadNs;
}

LookPool::LookPool(const Track &All) {
  const ArrayRef<Row> Rows = All.rows();
  std::vector<bool> HasLooks(Rows.size());
  for (size_t I = 0; I != Rows.size(); ++I)
    HasLooks[I] = Rows[I].Values[format::Looks] != 0;
  addWithAncestors(
      Rows, std::move(HasLooks),
      [&](size_t I) { return Row{Rows[I].Parent, Rows[I].Site, {}}; }, Sum);
}

void LookPool::add(const Track &Thread) {
  const std::vector<uint32_t> InSum = Sum.findRows(Thread);
  for (size_t I = 0; I != InSum.size(); ++I) {
    if (InSum[I] == NoIndex)
      continue;
    ColumnValues Counted = Thread.rows()[I].Values;
    Counted[format::Calls] = callsOf(Counted);
    Sum.valuesOfRow(InSum[I]) += Counted;
  }
}

void LookPool::place(const Track &Thread, Track &Holder) const {
  const std::vector<RowSlice> Slices = slicesOf(Thread, Sum);
  std::array<Proportion, std::size(Times)> Portions;
  for (const RowSlice &Each : Slices)
    for (size_t I = 0; I != Portions.size(); ++I) {
      Portions[I].Amount += Each.Unplaced[Times[I]];
      Portions[I].Weights += Each.Weight;
    }
  if (Portions.front().Weights == 0)
    return;

  const std::vector<uint32_t> InHolder = Holder.findRows(Thread);
  for (const RowSlice &Each : Slices) {
    // A loss wraps around here, and back again when it is added.
    ColumnValues Gain;
    for (size_t I = 0; I != Portions.size(); ++I)
      Gain[Times[I]] = Portions[I].take(Each.Weight) - Each.Unplaced[Times[I]];
    Gain[format::EstimatedNs] = Gain[format::SelfNs];
    const uint32_t Index = InHolder[Each.Row];
    // Only a dump that was changed between two readings can lack the row.
    if (Index == NoIndex)
      continue;
    Holder.valuesOfRow(Index) += Gain;
    if (Each.Path != NoIndex)
      Holder.Shares.Rows[{Index, Each.Path}] += Gain;
  }
}

} // namespace dwell
