#include "cli/dump/CallReader.h"

#include "cli/dump/Faults.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns the index for the number in the field \p Name, or NoIndex if that is
/// absent or -1.
Expected<uint32_t> optionalIndex(Fields &Record, StringRef Name,
                                 ArrayRef<uint32_t> Indexes, StringRef Holder,
                                 StringRef Noun) {
  if (!Record.has(Name) || Record.integer(Name) == -1)
    return NoIndex;
  return indexFor(Record.integer(Name), Indexes, Holder, Noun);
}

} // namespace

Error readSpread(Fields &Record, StringRef Kind, SumGuard &Sums, Spread &Into) {
  Into.Calls = Sums.summand(Record, Kind, "calls");
  Into.MinNs = Record.count("min_ns");
  Into.MaxNs = Record.count("max_ns");
  uint64_t &Counted = Sums.totalOf("histogram");
  return Record.forEachList(
      "histogram", 2, [&](ArrayRef<int64_t> Pair) -> Error {
        if (Pair[0] < 0 || Pair[0] >= format::NumBuckets || Pair[1] < 0)
          return failure("a histogram holds " + Twine(Pair[1]) + " in bucket " +
                         Twine(Pair[0]));
        Sums.add(Counted, Pair[1]);
        Into.Histogram[Pair[0]] += Pair[1];
        return Error::success();
      });
}

Error readPhasePath(Fields &Record, std::vector<uint32_t> &Paths,
                    PhasePaths &Into) {
  Expected<uint32_t> Parent =
      optionalIndex(Record, "parent", Paths, "a phase path", "phase path");
  if (!Parent)
    return Parent.takeError();
  if (Into.depthOf(*Parent) == limits::PhaseDepth)
    return tooMany(limits::PhaseDepth, "nested phase");
  if (std::max(Paths.size(), Into.all().size()) >= limits::Phases)
    return tooMany(limits::Phases, "phase path");
  Paths.push_back(Into.add(*Parent, Record.text("name")));
  return Error::success();
}

Expected<CallHistory &> CallReader::historyOf(Fields &Record) const {
  const bool IsPhase = Record.has("phase_path");
  if (IsPhase == Record.has("site"))
    return failure(R"(a call needs either "site" or "phase_path")");
  Expected<uint32_t> Index =
      IsPhase ? indexFor(Record.integer("phase_path"), Paths, "a call",
                         "phase path")
              : indexFor(Record.integer("site"), Sites, "a call", "site");
  if (!Index)
    return Index.takeError();
  return Into.Histories[{IsPhase, *Index}];
}

Error CallReader::readTimed(Fields &Record) const {
  Record.require("site");
  Expected<CallHistory &> History = historyOf(Record);
  if (!History)
    return History.takeError();
  Spread Ended;
  if (Error E = readSpread(Record, "timed", Sums, Ended))
    return E;
  History->Ended.add(Ended);
  History->EndedNs += Sums.summand(Record, "timed", "total_ns");
  return Error::success();
}

Error CallReader::readParts(Fields &Record, RowTimes &Times) const {
  using namespace format;
  Record.require("duration_ns");
  Times.DurationNs = Sums.summand(Record, "call", "duration_ns");
  Times.Looks = Sums.summand(Record, "call", "looks");
  // A part may exceed its whole by rounding, which is no reason to refuse it.
  uint64_t LeftNs = Times.DurationNs;
  return Record.forEachList(
      "parts", NumPartColumns, [&](ArrayRef<int64_t> List) -> Error {
        Expected<uint32_t> Row = indexFor(List[PartRow], Rows, "a call", "row");
        if (!Row)
          return Row.takeError();
        if (any_of(List, [](int64_t Number) { return Number < 0; }))
          return failure("a part of a call has a negative figure");
        const uint64_t Ns = std::min<uint64_t>(List[PartSelfNs], LeftNs);
        LeftNs -= Ns;
        if (Ns != 0)
          Times.Parts[*Row] += {Ns, std::min<uint64_t>(List[PartWaitNs], Ns),
                                std::min<uint64_t>(List[PartEstimatedNs], Ns)};
        return Error::success();
      });
}

Expected<CallHistory &> CallReader::readSlowCall(Fields &Record,
                                                 const Occasion &Known) const {
  Expected<CallHistory &> History = historyOf(Record);
  if (!History)
    return History;
  KeptCall Call;
  static_cast<Occasion &>(Call) = Known;
  if (Error E = readParts(Record, Call))
    return E;
  Call.StartNs = Record.count("start_ns");
  Call.EndNs = Record.count("end_ns");
  Call.IsOpen = Record.flag("open");
  if (Record.has("tid"))
    Call.Tid = Record.count("tid");
  Call.Subject = Record.text("subject");
  if (Error E = optionalIndex(Record, "row", Rows, "a call", "row")
                    .moveInto(Call.Row))
    return E;
  if (Record.integer("within") != format::UnknownPhase)
    if (Error E = optionalIndex(Record, "within", Paths, "a call", "phase path")
                      .moveInto(Call.Within))
      return E;
  History->Slow.push_back(std::move(Call));
  return History;
}

Error CallReader::readTypicalCall(Fields &Record) const {
  Expected<CallHistory &> History = historyOf(Record);
  if (!History)
    return History.takeError();
  CallSum Sum;
  Record.require("calls");
  Sum.Calls = Sums.summand(Record, "typical", "calls");
  if (Error E = readParts(Record, Sum))
    return E;
  History->add(Sum);
  return Error::success();
}

} // namespace dwell
