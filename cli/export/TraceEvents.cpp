#include "cli/export/TraceEvents.h"

#include "cli/support/Text.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dwell {

std::string quotedForTrace(StringRef Text) {
  std::string Quoted;
  raw_string_ostream(Quoted) << json::Value(printable(Text));
  return Quoted;
}

/// Viewers keep microseconds in a double, which has room for nanoseconds only
/// near 0. Chrome takes the time 0 itself for none.
TraceEvents::TraceEvents(int64_t FirstNs, raw_ostream &OS)
    : OS(OS), OriginNs(FirstNs - FirstNs % 1000 - 1000) {
  OS << R"({"displayTimeUnit":"ns","otherData":{"exporter":"dwell",)"
     << R"("origin_ns":")" << OriginNs << R"("},"traceEvents":[)";
}

void TraceEvents::begin(char Kind, TraceTrack On, StringRef QuotedName) {
  OS << std::exchange(Separator, ",\n") << R"({"ph":")" << Kind << R"(","pid":)"
     << On.Pid << R"(,"tid":)" << On.Tid << R"(,"name":)" << QuotedName;
}

void TraceEvents::writeMicroseconds(StringRef Field, uint64_t Ns) {
  const auto Digit = [Ns](uint64_t Unit) {
    return static_cast<char>('0' + Ns / Unit % 10);
  };
  OS << Field << Ns / 1000 << '.' << Digit(100) << Digit(10) << Digit(1);
}

void TraceEvents::describe(StringRef What, TraceTrack On, StringRef Name,
                           uint64_t Position) {
  constexpr char Fields[] = R"(,"cat":"__metadata","ts":0,"args":{)";
  begin('M', On, ("\"" + What + "_name\"").str());
  OS << Fields << R"("name":)" << quotedForTrace(Name) << "}}";
  begin('M', On, ("\"" + What + "_sort_index\"").str());
  OS << Fields << R"("sort_index":)" << Position << "}}";
}

void TraceEvents::nameProcess(uint64_t Pid, StringRef Name, uint64_t Position) {
  describe("process", {Pid, 0}, Name, Position);
}

void TraceEvents::nameTrack(TraceTrack On, StringRef Name, uint64_t Position) {
  describe("thread", On, Name, Position);
}

void TraceEvents::slice(TraceTrack On, StringRef QuotedName, StringRef Category,
                        int64_t StartNs, int64_t EndNs, StringRef Args) {
  begin('X', On, QuotedName);
  OS << R"(,"cat":")" << Category << '"';
  writeMicroseconds(R"(,"ts":)", static_cast<uint64_t>(StartNs) - OriginNs);
  writeMicroseconds(R"(,"dur":)", EndNs - StartNs);
  OS << R"(,"args":{)" << Args << "}}";
}

void TraceEvents::counter(TraceTrack On, StringRef QuotedName, int64_t AtNs,
                          int64_t Value) {
  begin('C', On, QuotedName);
  OS << R"(,"cat":"count")";
  writeMicroseconds(R"(,"ts":)", static_cast<uint64_t>(AtNs) - OriginNs);
  OS << R"(,"args":{"value":)" << Value << "}}";
}

void TraceEvents::finish() { OS << "\n]}\n"; }

} // namespace dwell
