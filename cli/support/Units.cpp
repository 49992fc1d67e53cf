#include "cli/support/Units.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/NativeFormatting.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

std::string withDecimals(double Value, int Decimals) {
  std::string Text;
  raw_string_ostream(Text) << llvm::format("%.*f", Decimals, Value);
  return Text;
}

/// Each of \p Units is a thousand times the one before.
std::string withUnit(double Value, ArrayRef<StringRef> Units) {
  for (; Value >= 999.5 && Units.size() > 1; Units = Units.drop_front())
    Value /= 1000;
  if (Value >= 999.5)
    return formatCount(static_cast<uint64_t>(Value)) + " " + Units[0].str();
  const int Decimals = int{Value < 9.995} + int{Value < 99.95};
  return withDecimals(Value, Decimals) + " " + Units[0].str();
}

template <typename Integer> std::string withCommas(Integer Count) {
  std::string Text;
  raw_string_ostream OS(Text);
  write_integer(OS, Count, 0, IntegerStyle::Number);
  return Text;
}

} // namespace

std::string formatTime(double Ns) {
  if (Ns < 999.5)
    return withDecimals(Ns, int{Ns < 9.95 && Ns != static_cast<int>(Ns)}) +
           " ns";
  return withUnit(Ns / 1000, {"µs", "ms", "s"});
}

std::string formatBytes(double Bytes) {
  if (Bytes < 0)
    return (Bytes <= -0.5 ? "-" : "") + formatBytes(-Bytes);
  if (Bytes < 999.5)
    return withDecimals(Bytes, 0) + " B";
  return withUnit(Bytes / 1000, {"kB", "MB", "GB", "TB"});
}

std::string formatCount(uint64_t Count) { return withCommas(Count); }

std::string formatSignedCount(int64_t Count) { return withCommas(Count); }

std::string formatRoundCount(double Count) {
  if (Count < 9999.5)
    return formatCount(static_cast<uint64_t>(std::llround(Count)));
  return withUnit(Count / 1000, {"k", "M", "G", "T"});
}

std::string formatPercent(double Percent) {
  return withDecimals(std::abs(Percent) < 0.05 ? 0 : Percent, 1);
}

std::string wholePercent(double Percent) {
  return std::to_string(std::lround(std::min(Percent, 100.0))) + "%";
}

std::optional<std::chrono::nanoseconds> parseTime(StringRef Text) {
  constexpr double LongestSeconds = 366 * 24 * 3600;
  Text = Text.trim();
  const StringRef Number = Text.take_until(isAlpha);
  const double Unit = StringSwitch<double>(Text.substr(Number.size()))
                          .CaseLower("ms", 1e-3)
                          .CaseLower("", 1)
                          .CaseLower("s", 1)
                          .CaseLower("sec", 1)
                          .CaseLower("m", 60)
                          .CaseLower("min", 60)
                          .CaseLower("h", 3600)
                          .Default(0);
  double Count = 0;
  if (!to_float(Number.rtrim(), Count) || Count * Unit <= 0 ||
      Count * Unit > LongestSeconds)
    return std::nullopt;
  return std::chrono::nanoseconds(std::llround(Count * Unit * 1e9));
}

timespec toTimespec(std::chrono::nanoseconds Time) {
  const auto Seconds = std::chrono::floor<std::chrono::seconds>(Time);
  return {Seconds.count(), (Time - Seconds).count()};
}

double percentOf(int64_t Part, int64_t Whole) {
  return Whole <= 0
             ? 0
             : 100 * static_cast<double>(Part) / static_cast<double>(Whole);
}

std::string countOf(uint64_t Count, StringRef Noun) {
  std::string Text = formatCount(Count) + " " + Noun.str();
  if (Count != 1)
    Text += Noun.back() == 's' ? "es" : "s";
  return Text;
}

} // namespace dwell
