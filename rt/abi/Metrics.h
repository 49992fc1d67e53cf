// What is measured for each row: the columns of a dump, and the metrics that
// are made of them. The runtime and the dwell command both loop over these
// tables. docs/architecture.md lists the steps that add a metric.

#ifndef DWELL_RT_ABI_METRICS_H
#define DWELL_RT_ABI_METRICS_H

#include <stdint.h>

namespace dwell::format {

/// The numbers of a dump's row. Every dump has the fixed ones, in this order.
/// Any later one is present only where a `columns` record names it.
enum RowColumn : uint8_t {
  Parent,
  Site,
  Calls,
  SelfNs,
  ProbeNs,
  EstimatedNs,
  Looks,
  CpuNs,
  BlockingNs,
  NoCoreNs,
  Work,
  Allocs,
  AllocBytes,
  FreedBytes,
  PeakBytes,
  NumRowColumns
};

inline constexpr unsigned NumFixedColumns = Looks + 1;
/// Only a process with the heap recorder writes the columns from this one on.
inline constexpr RowColumn FirstHeapColumn = Allocs;

inline constexpr const char *ColumnNames[] = {
    "parent",     "site",   "calls",       "self_ns",     "probe_ns",
    "sampled_ns", "ticks",  "cpu_ns",      "blocking_ns", "no_core_ns",
    "work",       "allocs", "alloc_bytes", "freed_bytes", "peak_bytes"};
static_assert(sizeof ColumnNames / sizeof *ColumnNames == NumRowColumns);

/// Stands for no column where a RowColumn is optional.
inline constexpr RowColumn NoColumn = NumRowColumns;

} // namespace dwell::format

namespace dwell::metric {

/// An index into Table.
enum Id : uint8_t {
  Calls,
  Wall,
  Cpu,
  Wait,
  Blocking,
  NoCore,
  Work,
  Allocs,
  AllocBytes,
  LiveBytes,
  PeakBytes,
  NumMetrics
};

/// Stands for no metric where an Id is optional.
inline constexpr Id None = NumMetrics;

enum class Unit : uint8_t { Count, Nanoseconds, Bytes };

/// How a row's own amount of a metric is computed. A profile has the metric
/// only if it has every column and metric that is named here.
struct Formula {
  /// The amount to start from. With NoColumn it is that of Limit.
  format::RowColumn Column;
  /// The probe cost within Column. It is subtracted, down to zero at most,
  /// unless raw figures were asked for.
  format::RowColumn ProbeCost = format::NoColumn;
  /// An earlier metric that the amount never exceeds.
  Id Limit = None;
  /// An earlier metric that is subtracted last, down to zero at most.
  Id Less = None;
  /// A column that is subtracted whole, so that the amount may be negative.
  format::RowColumn Minus = format::NoColumn;
};

/// The formula of a metric that is what remains of another, as waiting is wall
/// time less CPU time.
constexpr Formula difference(Id Whole, Id Part) {
  return {format::NoColumn, format::NoColumn, Whole, Part};
}

struct Definition {
  /// What a user types to choose it.
  const char *Name;
  /// The title of its column in a table, and its name in other tools.
  const char *Heading;
  /// Its name in full, with a capital, for callgrind's list of events.
  const char *Title;
  Unit Measure;
  Formula Amount;
  /// Its fields in the JSON and CSV exports. A metric without InclusiveField
  /// has no inclusive form, though a tree still sums it over each subtree.
  const char *SelfField;
  const char *InclusiveField = nullptr;
  const char *ExternalField = nullptr;
};

// clang-format off
inline constexpr Definition Table[] = {
    {"calls", "calls", "Calls", Unit::Count, {format::Calls}, "calls"},
    {"wall", "time", "Wall time", Unit::Nanoseconds, {format::SelfNs, format::ProbeNs},
     "self_ns", "inclusive_ns", "external_ns"},
    {"cpu", "cpu", "CPU time", Unit::Nanoseconds, {format::CpuNs, format::ProbeNs, Wall},
     "self_cpu_ns", "inclusive_cpu_ns"},
    {"wait", "wait", "Waiting time", Unit::Nanoseconds, difference(Wall, Cpu),
     "self_wait_ns", "inclusive_wait_ns"},
    {"blocking", "blocking", "Time that others waited for its locks", Unit::Nanoseconds,
     {format::BlockingNs}, "blocking_ns"},
    {"no-core", "no core", "Time without a core", Unit::Nanoseconds,
     {format::NoCoreNs, format::NoColumn, Wait}, "self_no_core_ns", "inclusive_no_core_ns"},
    {"work", "work", "Estimated instructions", Unit::Count, {format::Work},
     "work", "inclusive_work"},
    {"allocs", "allocs", "Allocations", Unit::Count, {format::Allocs},
     "allocs", "inclusive_allocs"},
    {"alloc-bytes", "allocated", "Bytes allocated", Unit::Bytes, {format::AllocBytes},
     "alloc_bytes", "inclusive_alloc_bytes"},
    {"live-bytes", "live", "Bytes not freed", Unit::Bytes,
     {format::AllocBytes, format::NoColumn, None, None, format::FreedBytes},
     "live_bytes", "inclusive_live_bytes"},
    {"peak-bytes", "at peak", "Bytes at the peak of the heap", Unit::Bytes, {format::PeakBytes},
     "peak_bytes", "inclusive_peak_bytes"},
};
// clang-format on
static_assert(sizeof Table / sizeof *Table == NumMetrics);

constexpr bool formulasUseEarlierMetrics() {
  for (unsigned I = 0; I != NumMetrics; ++I) {
    const Formula &F = Table[I].Amount;
    if ((F.Limit != None && F.Limit >= I) || (F.Less != None && F.Less >= I))
      return false;
  }
  return true;
}
static_assert(formulasUseEarlierMetrics());

} // namespace dwell::metric

#endif
