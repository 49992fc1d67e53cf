#include "cli/dump/Fields.h"

#include "cli/support/Failure.h"

using namespace llvm;

namespace dwell {
namespace {

bool nestsTooDeeply(StringRef Line) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Line.size(); ++I) {
    const char C = Line[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else if (C == ']' || C == '}')
      --Depth;
    else if ((C == '[' || C == '{') && ++Depth > int{limits::JsonDepth})
      return true;
  }
  return false;
}

std::optional<int64_t> integerOf(const json::Value &Value) {
  // Some versions of LLVM convert a double of 2^63 or more to a negative
  // integer. Comparing the signs detects that.
  const auto Number = Value.getAsNumber();
  const auto Integer = Value.getAsInteger();
  if (!Number || !Integer || (*Number > 0) != (*Integer > 0))
    return std::nullopt;
  return int64_t{*Integer};
}

} // namespace

Expected<Fields> Fields::parse(StringRef Line) {
  if (nestsTooDeeply(Line))
    return failure("nested more than " + Twine(limits::JsonDepth) + " deep");
  Expected<json::Value> Value = json::parse(Line);
  if (!Value) {
    // The parser's position would always name line 1.
    const std::string Message = toString(Value.takeError());
    return failure("not valid JSON (" + StringRef(Message).split("]: ").second +
                   ")");
  }
  if (json::Object *Object = Value->getAsObject())
    return Fields(std::move(*Object));
  return failure("not a JSON object");
}

const json::Value *Fields::find(StringRef Name) const {
  const json::Value *Value = Object.get(Name);
  return Value && Value->kind() != json::Value::Null ? Value : nullptr;
}

void Fields::complain(StringRef Name, const Twine &Fault) {
  if (FirstFault.empty())
    FirstFault = ("\"" + Name + "\" " + Fault).str();
}

void Fields::require(StringRef Name) {
  if (!has(Name))
    complain(Name, "is missing");
}

std::string Fields::text(StringRef Name) {
  if (const json::Value *Value = find(Name)) {
    if (const auto Text = Value->getAsString())
      return Text->str();
    complain(Name, "is not a string");
  }
  return "";
}

std::vector<std::string> Fields::texts(StringRef Name) {
  std::vector<std::string> Texts;
  json::Path::Root Root;
  if (const json::Value *Value = find(Name);
      Value && !json::fromJSON(*Value, Texts, Root))
    complain(Name, "is not a list of strings");
  return Texts;
}

bool Fields::flag(StringRef Name) {
  if (const json::Value *Value = find(Name)) {
    if (const auto Flag = Value->getAsBoolean())
      return *Flag;
    complain(Name, "is not true or false");
  }
  return false;
}

int64_t Fields::integer(StringRef Name) {
  if (const json::Value *Value = find(Name)) {
    if (const std::optional<int64_t> Integer = integerOf(*Value))
      return *Integer;
    complain(Name, "is not a 64-bit integer");
  }
  return 0;
}

uint64_t Fields::count(StringRef Name, uint64_t Max) {
  const int64_t Value = integer(Name);
  if (Value >= 0 && static_cast<uint64_t>(Value) <= Max)
    return Value;
  complain(Name, Value < 0 ? "is negative" : "is too large");
  return 0;
}

Error Fields::forEachList(StringRef Name, ListSize Size,
                          function_ref<Error(ArrayRef<int64_t>)> Visit,
                          function_ref<bool(size_t)> IsIgnored) {
  const json::Value *Value = find(Name);
  if (!Value)
    return Error::success();
  const auto Malformed = [&] {
    return failure("\"" + Name + "\" must hold lists of " + Twine(Size.Least) +
                   " integers of 64 bits");
  };
  const json::Array *Lists = Value->getAsArray();
  if (!Lists)
    return Malformed();
  SmallVector<int64_t, 8> Numbers;
  for (const json::Value &Element : *Lists) {
    const json::Array *List = Element.getAsArray();
    if (!List || List->size() < Size.Least)
      return Malformed();
    Numbers.resize(std::min(List->size(), Size.Most));
    for (size_t I = 0; I != Numbers.size(); ++I) {
      if (IsIgnored && IsIgnored(I))
        continue;
      const std::optional<int64_t> Number = integerOf((*List)[I]);
      if (!Number)
        return Malformed();
      Numbers[I] = *Number;
    }
    if (Error E = Visit(Numbers))
      return E;
  }
  return Error::success();
}

Error Fields::takeError() {
  return FirstFault.empty() ? Error::success() : failure(FirstFault);
}

std::string kindOfRecord(StringRef Line) {
  if (StringRef Rest = Line; Rest.consume_front(R"({"record":")"))
    if (const StringRef Kind = Rest.split('"').first; !Kind.contains('\\'))
      return Kind.str();
  Expected<Fields> Record = Fields::parse(Line);
  return errorToBool(Record.takeError()) ? "" : Record->text("record");
}

Process readProcess(Fields &Record) {
  Process P;
  P.Program = Record.text("program");
  P.Title = Record.text("title");
  P.Host = Record.text("host");
  P.Run = Record.text("run");
  P.State = Record.text("state");
  P.Clock = Record.text("clock");
  P.IsSampled = Record.flag("sampled");
  P.WhyNoSamples = Record.text("no_samples");
  P.WorkModel = Record.text("work_model");
  P.Pid = Record.count("pid", INT32_MAX);
  P.ParentPid = Record.count("parent_pid", INT32_MAX);
  P.Birth = Record.count("birth");
  if (Record.has("rank"))
    (Record.flag("batch") ? P.BatchRank : P.Rank) = Record.count("rank");
  P.IsForked = Record.flag("forked");
  P.IsPlain = Record.flag("plain");
  P.Signal = Record.count("signal", INT32_MAX);
  P.StartedNs = Record.count("started_ns");
  P.WrittenNs = Record.count("written_ns");
  P.SinceNs = Record.count("since_ns");
  if (Record.has("resets"))
    P.Resets = Record.count("resets");
  P.WallNs = Record.count("wall_ns");
  P.ReadCostPs = Record.count("read_cost_ps");
  return P;
}

} // namespace dwell
