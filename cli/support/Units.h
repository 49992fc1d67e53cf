// Figures as people read them.

#ifndef DWELL_CLI_SUPPORT_UNITS_H
#define DWELL_CLI_SUPPORT_UNITS_H

#include "llvm/ADT/StringRef.h"

#include <chrono>
#include <cstdint>
#include <ctime>
#include <optional>
#include <string>

namespace dwell {

/// Three significant digits and a unit: `15.8 ms`.
std::string formatTime(double Ns);

/// Three significant digits and a decimal unit: `15.8 MB`.
std::string formatBytes(double Bytes);

/// Every digit: `912,004`.
std::string formatCount(uint64_t Count);
std::string formatSignedCount(int64_t Count);

/// Three significant digits from 10,000 up: `29.5 M`.
std::string formatRoundCount(double Count);

/// One decimal and no percent sign: `43.1`.
std::string formatPercent(double Percent);

/// No decimal, a percent sign, and at most 100: `43%`.
std::string wholePercent(double Percent);

/// Reads a positive time as people type it: `10s`, `500 ms`, `2m`, or a bare
/// number of seconds.
std::optional<std::chrono::nanoseconds> parseTime(llvm::StringRef Text);

timespec toTimespec(std::chrono::nanoseconds Time);

/// Returns 0 unless \p Whole is above 0.
double percentOf(int64_t Part, int64_t Whole);

/// `1 thread`, `1,024 threads`, `2 processes`.
std::string countOf(uint64_t Count, llvm::StringRef Noun);

} // namespace dwell

#endif
