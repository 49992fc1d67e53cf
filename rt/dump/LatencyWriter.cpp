#include "rt/dump/LatencyWriter.h"

#include <time.h>

#include "rt/base/Identity.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

using format::EventKind;

constexpr unsigned RateBits = 32;

// These are too big for a signal stack.
Story OpenStory, FittedStory;
SubjectText SubjectCopy;
SpreadView Durations = {};

/// Returns false for a call without a subject.
bool subjectOf(const Topic &About, Text &Out) {
  if (About.Passing) {
    // The phase may begin again meanwhile.
    copyWords(SubjectCopy, *About.Passing);
    Out = SubjectCopy.text();
  } else if (About.Known) {
    Out = About.Known->text();
  }
  return About.Passing || About.Known;
}

} // namespace

LatencyWriter::LatencyWriter(DumpStream &Dump) : Dump(Dump) {
  // The quickest try counts, in case the thread is interrupted between clocks.
  uint64_t Quickest = UINT64_MAX;
  for (int Try = 0; Try < 3; ++Try) {
    const uint64_t Before = Clock::now(), Ns = kernelClock(CLOCK_REALTIME);
    if (const uint64_t Gap = since(Before, Clock::now()); Gap < Quickest) {
      Quickest = Gap;
      BaseCycles = Before + Gap / 2;
      BaseNs = Ns;
    }
  }
  NsPerCycle = Clock::toNs(uint64_t{1} << RateBits, BaseCycles);
}

uint64_t LatencyWriter::timeOfDayAt(uint64_t Cycles) const {
  const auto Later = static_cast<int64_t>(Cycles - BaseCycles);
  return BaseNs + static_cast<uint64_t>(
                      __extension__ static_cast<__int128>(Later) * NsPerCycle >>
                      RateBits);
}

JsonLines &LatencyWriter::beginCall(Text Kind, const Site &What, uint64_t Ns,
                                    Story &Whole, const RowReader &Rows) {
  const int64_t Index = Dump.indexOf(What);
  JsonLines &Out = Dump.record(Kind);
  Out.field(What.isPhase() ? "phase_path" : "site", Index)
      .field("duration_ns", Ns)
      .field("looks", Whole.numEstimates())
      .key("parts")
      .raw('[');
  Whole.fit(Ns);
  Text Before = "[";
  for (const RowTime &Each : Whole)
    if (const int32_t Listed = Rows.indexOf(Each.Context);
        Listed >= 0 && Each.Ns) {
      Out.raw(Before).number(Listed);
      const uint64_t Times[] = {Each.Ns, Each.WaitNs,
                                Each.IsExact ? 0 : Each.Ns};
      for (const uint64_t Time : Times)
        Out.raw(',').number(static_cast<int64_t>(Time));
      Out.raw(']');
      Before = ",[";
    }
  return Out.raw(']');
}

void LatencyWriter::writeSlowCall(const EndedCall &Own, bool IsOpen,
                                  Story &Whole, const RowReader &Rows) {
  const int64_t Within = Own.Within ? Dump.indexOf(*Own.Within) : -1;
  JsonLines &Out = beginCall("slow_call", *Own.What, Own.Ns, Whole, Rows);
  Out.field("start_ns", timeOfDayAt(Own.StartCycles))
      .field("end_ns", timeOfDayAt(Own.EndCycles))
      .field("tid", Own.ThreadId);
  if (IsOpen)
    Out.flag("open");
  if (const int32_t Listed = Rows.indexOf(Own.Context); Listed >= 0)
    Out.field("row", Listed);
  if (Own.Within)
    Out.field("within", Within);
  if (Text Subject; subjectOf(Own.About, Subject))
    Out.field("subject", Subject);
  Out.end();
}

void LatencyWriter::writeThread(Figures &Measured, Thread *Live,
                                const RowReader &Rows, const Moment &Now) {
  Measured.TimedFunctions.forEach([&](const auto &Each) {
    Durations.read(Each.figuresIfFrom(Now.Epoch));
    if (!Durations.Calls)
      return;
    const int64_t Index = Dump.indexOf(*Each.Label.load());
    Dump.record("timed")
        .field("site", Index)
        .field("calls", Durations.Calls)
        .field("total_ns", Durations.TotalNs);
    Dump.addSpread(Durations);
    Dump.Out.end();
  });
  Measured.Slowest.forEach(
      Now.Epoch,
      [&](const EndedCall &Each, Story &Whole) {
        writeSlowCall(Each, /*IsOpen=*/false, Whole, Rows);
      },
      [&](const Site &What, TypicalCalls Sum, Story &Whole) {
        beginCall("typical_call", What, Sum.TotalNs, Whole, Rows)
            .field("calls", Sum.Count)
            .end();
      });
  if (!Live || !Live->Life.isRunning())
    return;
  OpenStory.clear();
  if (const OpenStretch &Open = Rows.openStretch();
      Open.Context && Open.Context->Parent)
    OpenStory.addLook({Open.Context, Open.Ns, Open.WaitNs, true});
  Live->Open.forEach(Now, OpenStory, [&](const OpenCall &Each) {
    const uint64_t Ns = Now.nsSince(Each.StartMeasured);
    if (Each.Kind == EventKind::ExternalCall || (!Ns && Now.IsPaused))
      return;
    FittedStory.clear().add(OpenStory);
    writeSlowCall({Each, Now.Cycles, Ns, Live->Life.Id}, /*IsOpen=*/true,
                  FittedStory, Rows);
  });
}

void LatencyWriter::writeEvent(EventKind Kind, const Event &Own,
                               const uint32_t *Stack, bool IsOpen) {
  // The tables' records must come before the list starts.
  auto SiteIndex = [this](uint32_t Number) {
    return Dump.indexOf(*allSites().at(Number));
  };
  const bool IsCall = Kind <= EventKind::Phase;
  const uint32_t NumSites = Kind == EventKind::Stack ? Own.Number : IsCall;
  const uint32_t *Sites = IsCall ? &Own.Number : Stack;
  for (uint32_t I = 0; I < NumSites; ++I)
    SiteIndex(Sites[I]);
  const bool HasText = Kind >= EventKind::Phase && Kind != EventKind::Stack;
  const int64_t TextIndex =
      HasText && Own.Label ? Dump.indexOf(*Own.Label) : -1;

  const uint64_t StartNs = timeOfDayAt(Own.Cycles);
  Dump.beginList("events", IsOpen ? "open" : "");
  Dump.addNumber(static_cast<int64_t>(Kind));
  Dump.addNumber(Own.ThreadId);
  Dump.addNumber(static_cast<int64_t>(StartNs - TheIdentity.StartedNs));
  if (Kind != EventKind::ThreadEnd)
    Dump.addNumber(static_cast<int64_t>(
        Kind == EventKind::Count
            ? Own.Value
            : timeOfDayAt(Own.Cycles + Own.Value) - StartNs));
  for (uint32_t I = 0; I < NumSites; ++I)
    Dump.addNumber(SiteIndex(Sites[I]));
  if (HasText)
    Dump.addNumber(TextIndex);
  Dump.endList();
}

void LatencyWriter::writeTimeline() {
  if (!TheTimeline.isOn())
    return;
  Dump.record("timeline")
      .field("bytes", TheSettings.TimelineBytes)
      .field("origin_ns", TheIdentity.StartedNs);
  if (TheTimeline.hasWrapped())
    Dump.Out.flag("wrapped");
  Dump.Out.end();

  // A call that ends after this moment is written as open or not at all.
  const Moment Now = TheStopwatch.now();
  TheThreads.forEach([&](Thread &Each) {
    if (Each.Life.isRunning())
      Each.Open.forEach(Now, OpenStory.clear(), [&](const OpenCall &Open) {
        if (!Now.IsPaused || Now.nsSince(Open.StartMeasured))
          writeEvent(Open.Kind, eventOf(Open, Each.Life.Id, Now.Cycles),
                     nullptr,
                     /*IsOpen=*/true);
      });
  });
  Dump.endLists();
  TheTimeline.forEach(
      [&](EventKind Kind, const Event &Each, const uint32_t *Stack) {
        if (Kind > EventKind::Phase || Each.Cycles + Each.Value <= Now.Cycles)
          writeEvent(Kind, Each, Stack, /*IsOpen=*/false);
      });
}

} // namespace dwell
