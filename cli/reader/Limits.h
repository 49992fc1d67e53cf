// What the reader refuses. docs/commands.md states the same figures.

#ifndef DWELL_CLI_READER_LIMITS_H
#define DWELL_CLI_READER_LIMITS_H

#include <cstddef>
#include <cstdint>

namespace dwell::limits {

inline constexpr size_t LineBytes = size_t{16} << 20;
/// LLVM's JSON parser recurses.
inline constexpr unsigned JsonDepth = 64;
inline constexpr size_t Sites = 10'000'000;
inline constexpr size_t Rows = 100'000'000;
inline constexpr size_t Phases = 1'000'000;
/// An exported phase holds its whole path.
inline constexpr unsigned PhaseDepth = 4096;
/// Of any one figure, summed over all that is read: 292 years. LLVM 14 parses
/// every larger number as INT64_MAX.
inline constexpr uint64_t Sum = INT64_MAX - 1;

} // namespace dwell::limits

#endif
