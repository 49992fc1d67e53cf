// Writes pprof's profile.proto, with a sample for each stack of lines in each
// context. A location is a line of a function.

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/Labels.h"
#include "cli/export/DistinctNames.h"
#include "cli/export/Exports.h"
#include "cli/export/Gzip.h"
#include "cli/export/LineStacks.h"
#include "cli/export/Protobuf.h"
#include "cli/export/Stacks.h"
#include "cli/support/Text.h"

#include "llvm/ADT/StringMap.h"

#include <algorithm>

using namespace llvm;

namespace dwell {
namespace {

// Field numbers, by message.
struct ProfileField {
  enum : uint8_t {
    SampleType = 1,
    Sample = 2,
    Mapping = 3,
    Location = 4,
    Function = 5,
    StringTable = 6,
    TimeNanos = 9,
    DurationNanos = 10,
    PeriodType = 11,
    Period = 12,
    Comment = 13,
    DefaultSampleType = 14,
  };
};
struct ValueTypeField {
  enum : uint8_t { Type = 1, Unit };
};
struct SampleField {
  enum : uint8_t { LocationId = 1, Value, Label };
};
struct LabelField {
  enum : uint8_t { Key = 1, Str };
};
struct MappingField {
  enum : uint8_t {
    Id = 1,
    Filename = 5,
    HasFunctions = 7,
    HasFilenames,
    HasLineNumbers
  };
};
struct LocationField {
  enum : uint8_t { Id = 1, MappingId, Line = 4 };
};
struct LineField {
  enum : uint8_t { FunctionId = 1, Line };
};
struct FunctionField {
  enum : uint8_t { Id = 1, Name, SystemName, Filename, StartLine };
};

constexpr uint64_t OnlyMapping = 1;

/// Ids start at 1.
uint64_t idOf(size_t FunctionIndex) { return FunctionIndex + 1; }

/// The heap's types have the names that Go gives them, which pprof has options
/// for.
StringRef sampleTypeOf(Metric M) {
  switch (M) {
  case metric::Allocs:
    return "alloc_objects";
  case metric::AllocBytes:
    return "alloc_space";
  case metric::LiveBytes:
    return "inuse_space";
  case metric::PeakBytes:
    return "peak_space";
  default:
    return definitionOf(M).Heading;
  }
}

class PprofEncoder {
public:
  PprofEncoder(const Profile &P, LineStacks Stacks) : P(P) {
    intern(""); // The format reserves string 0.
    addHeader();
    addFunctions();
    for (uint32_t I = 0; I != P.Contexts.size(); ++I)
      for (const auto &[Lines, Self] : Stacks.take(I))
        addSample(I, Lines, Self);
  }

  StringRef bytes() const { return Out.bytes(); }

private:
  uint64_t intern(StringRef Text) {
    const auto [Entry, IsNew] = Strings.try_emplace(Text, Strings.size());
    if (IsNew)
      Out.text(ProfileField::StringTable, Text);
    return Entry->second;
  }

  void addValueType(unsigned Field, StringRef Type, StringRef Unit) {
    Out.nest(Field, ProtoMessage()
                        .number(ValueTypeField::Type, intern(Type))
                        .number(ValueTypeField::Unit, intern(Unit)));
  }

  void addHeader() {
    for (const Metric M : Metrics)
      addValueType(ProfileField::SampleType, sampleTypeOf(M),
                   unitName(M, "count"));
    // Scripts choose a type by its index, so the order is always the table's.
    // Viewers open the last one unless this field names another.
    if (P.Ranking != Metrics.back())
      Out.number(ProfileField::DefaultSampleType,
                 intern(sampleTypeOf(P.Ranking)));
    addValueType(ProfileField::PeriodType, "wall", "nanoseconds");
    Out.number(ProfileField::Period, 1);
    Out.number(ProfileField::DurationNanos, P.WallNs);
    const auto First = std::min_element(P.Processes.begin(), P.Processes.end(),
                                        [](const Process &A, const Process &B) {
                                          return A.StartedNs < B.StartedNs;
                                        });
    if (First != P.Processes.end())
      Out.number(ProfileField::TimeNanos, First->StartedNs);
    for (const Choice &Each : P.ChoicesInForce)
      Out.number(ProfileField::Comment,
                 intern(printable(describe(Each, P.Ranking))));
    for (const std::string &Warning : P.Warnings)
      Out.number(ProfileField::Comment, intern(printable(Warning)));
    // The Has... fields say that names and lines are included. Without them
    // pprof would look for the binary.
    Out.nest(ProfileField::Mapping,
             ProtoMessage()
                 .number(MappingField::Id, OnlyMapping)
                 .number(MappingField::Filename, intern(profileName(P)))
                 .number(MappingField::HasFunctions, 1)
                 .number(MappingField::HasFilenames, 1)
                 .number(MappingField::HasLineNumbers, 1));
  }

  void addFunctions() {
    const std::vector<std::string> Names = distinctNames(P, labelsOf(P));
    for (size_t I = 0; I != Names.size(); ++I) {
      const Function &F = P.Functions[I];
      if (!F.IsUsed)
        continue;
      // pprof cuts <...> and (...) from a name that equals its system name.
      std::string Symbol = printable(F.Symbol);
      if (Symbol == Names[I])
        Symbol.clear();
      Out.nest(ProfileField::Function,
               ProtoMessage()
                   .number(FunctionField::Id, idOf(I))
                   .number(FunctionField::Name, intern(Names[I]))
                   .number(FunctionField::SystemName, intern(Symbol))
                   .number(FunctionField::Filename, intern(printable(F.File)))
                   .number(FunctionField::StartLine, F.Line));
      addLocation(idOf(I), I, F.Line);
    }
  }

  void addLocation(uint64_t Id, uint32_t FunctionIndex, unsigned Number) {
    ProtoMessage Line;
    Line.number(LineField::FunctionId, idOf(FunctionIndex))
        .number(LineField::Line, Number);
    Out.nest(ProfileField::Location,
             ProtoMessage()
                 .number(LocationField::Id, Id)
                 .number(LocationField::MappingId, OnlyMapping)
                 .nest(LocationField::Line, Line));
  }

  /// The location of a function's first line has the function's id.
  uint64_t locationAt(uint32_t FunctionIndex, unsigned Line) {
    if (Line == P.Functions[FunctionIndex].Line)
      return idOf(FunctionIndex);
    const auto [It, IsNew] = Locations.try_emplace(
        {FunctionIndex, Line}, idOf(P.Functions.size() + Locations.size()));
    if (IsNew)
      addLocation(It->second, FunctionIndex, Line);
    return It->second;
  }

  void addSample(uint32_t Index, ArrayRef<unsigned> Lines,
                 const Amounts &Self) {
    const Context &C = P.Contexts[Index];
    ProtoMessage Stack;
    for (const unsigned Line : Lines) {
      Stack.element(locationAt(P.Contexts[Index].Function, Line));
      Index = P.Contexts[Index].Parent;
    }
    ProtoMessage Values;
    for (const Metric M : Metrics)
      Values.element(Self[M]);
    ProtoMessage Sample;
    Sample.nest(SampleField::LocationId, Stack)
        .nest(SampleField::Value, Values);
    const auto AddLabel = [&](StringRef Key, StringRef Text) {
      Sample.nest(SampleField::Label,
                  ProtoMessage()
                      .number(LabelField::Key, intern(Key))
                      .number(LabelField::Str, intern(Text)));
    };
    const Function &F = P.Functions[C.Function];
    if (F.Kind != FunctionKind::Function)
      AddLabel("kind", F.kindName());
    if (F.Kind == FunctionKind::Library && !F.Module.empty())
      AddLabel("module", printable(F.Module));
    Out.nest(ProfileField::Sample, Sample);
  }

  const Profile &P;
  const MetricList Metrics = P.metricsWorthShowing();
  StringMap<uint64_t> Strings;
  /// The ids of locations other than first lines, by function and line.
  DenseMap<std::pair<uint32_t, uint64_t>, uint64_t> Locations;
  ProtoMessage Out;
};

} // namespace

Error writePprof(const Profile &P, raw_ostream &OS) {
  std::vector<ContextLines> Lines = contextLinesOf(P);
  if (Error TooDeep = checkStacksFit(P, "pprof", Lines))
    return TooDeep;
  return writeGzip(PprofEncoder(P, {P, std::move(Lines)}).bytes(), OS);
}

} // namespace dwell
