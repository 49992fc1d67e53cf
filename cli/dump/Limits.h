// The limits past which the reader refuses a dump. docs/limits.md states the
// same figures.

#ifndef DWELL_CLI_DUMP_LIMITS_H
#define DWELL_CLI_DUMP_LIMITS_H

#include <cstddef>
#include <cstdint>

namespace dwell::limits {

inline constexpr size_t LineBytes = size_t{16} << 20;
/// LLVM's JSON parser recurses, so deep nesting would overflow the stack.
inline constexpr unsigned JsonDepth = 64;
/// Sites, rows, samples, addresses, frames and events have indexes of 32 bits.
/// Memory runs out long before this, so the manual gives their cost instead.
inline constexpr size_t Indexes = 1'000'000'000;
/// Functions inlined into one another at one address.
inline constexpr unsigned InlineDepth = 4096;
/// Functions in one sampled stack.
inline constexpr size_t StackDepth = 4096;
inline constexpr size_t Phases = 1'000'000;
/// The JSON export repeats each phase's whole path, so its size grows with the
/// square of the depth.
inline constexpr unsigned PhaseDepth = 4096;
/// The limit on any one figure, summed over all that is read. As a time it is
/// 292 years. It is below INT64_MAX because LLVM 14 parses every larger number
/// as INT64_MAX.
inline constexpr uint64_t Sum = INT64_MAX - 1;

} // namespace dwell::limits

#endif
