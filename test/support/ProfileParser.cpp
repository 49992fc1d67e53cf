#include "test/support/Profile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <cmath>
#include <stdexcept>

using namespace llvm;

namespace dwell::test {
namespace {

int64_t integer(const json::Object &Record, StringRef Field) {
  auto Value = Record.getInteger(Field);
  return Value ? *Value : 0;
}

int64_t callsOf(const json::Object &Record) {
  const json::Value *Calls = Record.get("calls");
  return Calls && Calls->getAsNull() ? Uncounted : integer(Record, "calls");
}

double milliseconds(const json::Object &Record, StringRef Field) {
  return static_cast<double>(integer(Record, Field)) / 1e6;
}

std::string text(const json::Object &Record, StringRef Field) {
  auto Value = Record.getString(Field);
  return Value ? Value->str() : "";
}

const json::Array &table(const json::Object &Record, StringRef Field) {
  if (const json::Array *Entries = Record.getArray(Field))
    return *Entries;
  throw std::runtime_error("the export has no array " + Field.str());
}

std::string joined(const json::Array &Texts, StringRef Separator) {
  std::vector<StringRef> Parts;
  for (const json::Value &Each : Texts)
    Parts.push_back(*Each.getAsString());
  return join(Parts, Separator);
}

Row rowOf(const json::Object &Record, StringRef Table) {
  return {Table == "phases" ? joined(table(Record, "path"), "/")
                            : text(Record, "name"),
          text(Record, "kind"),
          text(Record, "file"),
          integer(Record, "line"),
          Table == "lines" ? integer(Record, "hits") : callsOf(Record),
          milliseconds(Record, "self_ns"),
          milliseconds(Record, "inclusive_ns"),
          milliseconds(Record, "external_ns"),
          milliseconds(Record, "self_cpu_ns"),
          milliseconds(Record, "inclusive_cpu_ns"),
          text(Record, "module"),
          milliseconds(Record, "blocking_ns"),
          integer(Record, "allocs"),
          integer(Record, "alloc_bytes"),
          integer(Record, "live_bytes"),
          integer(Record, "peak_bytes"),
          milliseconds(Record, "min_ns"),
          milliseconds(Record, "median_ns"),
          milliseconds(Record, "p99_ns"),
          milliseconds(Record, "max_ns"),
          milliseconds(Record, "self_no_core_ns"),
          integer(Record, "work"),
          integer(Record, "inclusive_work")};
}

SlowCall slowCallOf(const json::Object &Record, const Profile &Whole) {
  const auto IsOpen = Record.getBoolean("open");
  SlowCall Slow = {text(Record, "name"),
                   text(Record, "subject"),
                   milliseconds(Record, "duration_ns"),
                   IsOpen && *IsOpen,
                   {}};
  double Sum = 0;
  for (const json::Value &Entry : table(Record, "functions")) {
    Row &Part = Slow.Functions.emplace_back();
    Part.Name =
        Whole.Functions.at(integer(*Entry.getAsObject(), "function")).Name;
    Sum += Part.Self = milliseconds(*Entry.getAsObject(), "self_ns");
  }
  if (Sum > Slow.Duration + 0.001)
    throw std::runtime_error(Slow.Name + ": its parts outlast a slow call");
  return Slow;
}

std::vector<Row> rows(const json::Object &Export, StringRef Table) {
  std::vector<Row> Result;
  for (const json::Value &Entry : table(Export, Table))
    Result.push_back(rowOf(*Entry.getAsObject(), Table));
  return Result;
}

std::vector<Sample> samples(const json::Object &Export) {
  std::vector<Sample> Result;
  if (!Export.get("samples"))
    return Result;
  for (const json::Value &Entry : table(Export, "samples")) {
    const json::Object &Record = *Entry.getAsObject();
    Result.push_back(
        {static_cast<size_t>(integer(Record, "context")),
         text(Record, "module"), text(Record, "cause"),
         integer(Record, "count"), milliseconds(Record, "cpu_ns"),
         rowOf(*table(Record, "frames").front().getAsObject(), "frames")});
  }
  return Result;
}

void checkTotals(const Profile &Whole) {
  std::vector<int64_t> Calls(Whole.Functions.size());
  double Total = 0;
  for (const Context &Each : Whole.Contexts) {
    int64_t &Sum = Calls.at(Each.Function);
    Sum = std::min(Sum, Each.Calls) == Uncounted ? Uncounted : Sum + Each.Calls;
    Total += Each.Parent ? 0 : Each.Inclusive;
  }
  const double Rounding = 0.001 + Total / 1000;
  double Self = 0;
  for (size_t I = 0; I < Calls.size(); ++I) {
    const Row &Each = Whole.Functions[I];
    Self += Each.Self;
    if (Calls[I] != Uncounted && Each.Calls != Calls[I])
      throw std::runtime_error(Each.Name + ": its contexts hold other calls");
    if (Each.Self < 0 || Each.Self > Each.Inclusive + Rounding ||
        Each.Inclusive > Total + Rounding)
      throw std::runtime_error(Each.Name +
                               ": not 0 <= self <= inclusive <= total");
    if (Each.SelfCpu > Each.Self + Rounding ||
        Each.InclusiveCpu > Each.Inclusive + Rounding)
      throw std::runtime_error(Each.Name + ": more CPU time than wall time");
  }
  if (std::abs(Self - Total) > Rounding)
    throw std::runtime_error("self times do not add up to the total");
}

} // namespace

Profile Profile::parse(const std::string &Json) {
  Expected<json::Value> Parsed = json::parse(Json);
  if (!Parsed)
    throw std::runtime_error("the export: " + toString(Parsed.takeError()));
  const json::Object &Export = *Parsed->getAsObject();

  Profile Result;
  Result.Functions = rows(Export, "functions");
  Result.Lines = rows(Export, "lines");
  if (Export.get("source_lines"))
    Result.SourceLines = rows(Export, "source_lines");
  Result.Samples = samples(Export);
  Result.Phases = rows(Export, "phases");
  Result.Subjects = rows(Export, "subjects");
  for (const json::Value &Entry : table(Export, "contexts")) {
    const json::Object &Record = *Entry.getAsObject();
    Context &Added = Result.Contexts.emplace_back();
    if (auto Parent = Record.getInteger("parent"))
      Added.Parent = *Parent;
    Added.Function = integer(Record, "function");
    Added.Calls = callsOf(Record);
    Added.Work = integer(Record, "work");
    Added.Inclusive = milliseconds(Record, "inclusive_ns");
  }
  if (Export.get("slowest"))
    for (const json::Value &Entry : table(Export, "slowest"))
      Result.Slowest.push_back(slowCallOf(*Entry.getAsObject(), Result));
  for (const json::Value &Entry : table(Export, "counters"))
    Result.Counters[text(*Entry.getAsObject(), "name")] =
        integer(*Entry.getAsObject(), "value");
  for (const json::Value &Entry : table(Export, "processes"))
    if (auto Reason = Entry.getAsObject()->getString("no_samples"))
      Result.WhyNoSamples = Reason->str();
  Result.Wall = milliseconds(Export, "wall_ns");
  Result.Unattributed = milliseconds(Export, "unattributed_ns");
  Result.Overhead = milliseconds(Export, "overhead_ns");
  for (const json::Value &Entry : table(Export, "threads"))
    Result.ThreadsCpu += milliseconds(*Entry.getAsObject(), "cpu_ns");
  json::Array Warnings;
  for (const json::Value &Each : table(Export, "warnings"))
    if (!Each.getAsString()->contains(" for a core"))
      Warnings.push_back(Each);
  Result.Warnings = joined(Warnings, "\n");
  checkTotals(Result);
  return Result;
}

} // namespace dwell::test
