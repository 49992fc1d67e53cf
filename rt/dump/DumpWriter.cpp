#include "rt/dump/DumpWriter.h"

#include <time.h>

#include "rt/base/Identity.h"
#include "rt/base/Settings.h"
#include "rt/collect/EndedThreads.h"
#include "rt/collect/TimeAccount.h"
#include "rt/collect/UnseenTime.h"
#include "rt/dump/LatencyWriter.h"
#include "rt/dump/SampleWriter.h"
#include "rt/dump/WorkWriter.h"
#include "rt/sampling/HelperThread.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

constexpr const char *StateNames[] = {"exit", "exec", "signal", "requested",
                                      "checkpoint"};

JsonLines Out;

class Writer {
public:
  explicit Writer(DumpReason Why)
      : Dump(Out), Latency(Dump), Why(Why), Now(TheStopwatch.now()) {}

  void writeAll() {
    Out.begin("format", format::Name).field("version", format::Version).end();
    writeProcess();
    writeColumnNames();
    if (TheHeapRecorder)
      TheHeapRecorder->LookForPeak();
    // An inherited site is in the parent's dump, and is written here only when
    // a row needs it.
    for (uint32_t I = NumInheritedSites, Count = allSites().size(); I < Count;
         ++I)
      if (Site &Each = *allSites().at(I); Each.IsListed.load())
        Dump.addSite(Each);
    TheThreads.forEach([this](Thread &Each) {
      ThreadFacts Facts;
      Now = TheStopwatch.now();
      RowReader Rows(Each.Measured, &Each);
      Rows.readFacts(Now, Facts);
      writeThread(Facts, Rows);
    });
    TheEndedThreads.forEach([this](EndedThreads::Sum &Each) {
      RowReader Rows(Each, nullptr);
      writeThread(Each.Facts, Rows);
    });
    if (TheHeapRecorder)
      writeRestOfHeap();
    Latency.writeTimeline();
    for (unsigned Cursor = 0; TheWarnings.next(Cursor, Wording);)
      writeWarning();
    Dump.record("end").field("records", Out.numLines()).end();
  }

private:
  void writeProcess() {
    const Identity &Self = TheIdentity;
    Dump.record("process")
        .field("program", Self.Program.text())
        .field("host", Self.Host.text())
        .field("pid", Self.Id)
        .field("parent_pid", Self.ParentId)
        .field("birth", Self.Birth)
        .field("run", Self.Run.text())
        .field("state", StateNames[Why.State])
        .field("clock", ClockNames[unsigned(TheSettings.Clock)])
        .field("started_ns", Self.StartedNs)
        .field("written_ns", kernelClock(CLOCK_REALTIME))
        .field("resets", int64_t{Now.Epoch})
        .field("wall_ns", Now.nsSince(0))
        .field("read_cost_ps", Clock::toNs(TheReadCost.of(1000), Now.Cycles));
    if (TheSettings.WhyNoSamples)
      Out.field("no_samples", TheSettings.WhyNoSamples);
    else
      Out.flag("sampled");
    if (HasWork)
      addWorkModel(Out);
    if (TheSettings.Rank >= 0)
      Out.field("rank", TheSettings.Rank);
    if (TheSettings.IsBatchScript)
      Out.flag("batch");
    if (Self.IsForked)
      Out.flag("forked");
    if (Self.IsPlain.load())
      Out.flag("plain");
    if (Why.State == DumpReason::Signal)
      Out.field("signal", Why.SignalNumber);
    // The copy holds still while it is checked and written.
    if ((Title.clear() << Self.title()).text().Size)
      Out.field("title", Title.text());
    Out.end();
  }

  bool isWritten(unsigned Column) const {
    return Column == format::Work ? HasWork
                                  : Column < format::FirstHeapColumn || HasHeap;
  }

  void writeColumnNames() {
    Dump.record("columns").key("names");
    for (unsigned I = format::NumFixedColumns; I < format::NumRowColumns; ++I)
      if (isWritten(I))
        Out.raw(I == format::NumFixedColumns ? '[' : ',')
            .string(format::ColumnNames[I]);
    if (HasPhases)
      Out.raw(',').string(format::PhaseColumnName);
    Out.raw(']').end();
  }

  void writeThread(const ThreadFacts &Facts, RowReader &Rows) {
    Figures &Measured = Rows.figures();
    const TimeAccount Times(Rows, Facts.Used, Now.Cycles);
    // A later dump then has at least as much in every row, and the difference
    // of the two rests on the looks between them.
    Measured.Looks.makeFinal();
    Dump.record("thread")
        .field("name", Facts.Label.text())
        .field("count", Facts.Count)
        .field("wall_ns", Facts.WallNs)
        .field("cpu_ns", Facts.Used.CpuNs)
        .field("waited_ns", Facts.Used.NoCoreNs)
        .field("overhead_ns", Times.overheadNs());
    if (Facts.Id)
      Out.field("tid", Facts.Id);
    if (Facts.PhaseWallNs)
      Out.field("phase_wall_ns", Facts.PhaseWallNs);
    Out.end();

    WorkWriter Work(Rows, HasWork);
    int32_t NumRows = 0;
    Rows.forEachInContext([&](int32_t Parent, const Site &Where,
                              const Counts &Seen, const Row &Each) {
      RowColumns Columns = Times.columnsOf(Each, Seen);
      Columns[format::Work] = Work.workOf(Each);
      writeRow(Parent, Where, Columns, heapFiguresOf(Each), phaseOf(Each));
      ++NumRows;
    });
    const bool HasOutside =
        Times.outside()[format::SelfNs] && writeOutside(Times.outside(), {});
    writeSamples(Dump, Rows, HasOutside ? NumRows : -1, HasPhases);
    Work.writeLines(Dump);
    Latency.writeThread(Measured, Rows.liveThread(), Rows, Now);
    Measured.PhaseTree.forEachPhase(
        Now, [this](int32_t Parent, const Name &Label, const PhaseView &Seen) {
          writePhase(Parent, Label, Seen);
        });
    Measured.PhaseTree.forEachSubject(
        Now, [this](const Name &Label, uint64_t Times, uint64_t Ns) {
          Dump.record("subject")
              .field("name", Label.text())
              .field("calls", Times)
              .field("inclusive_ns", Ns)
              .end();
        });
    Measured.NamedCounters.forEach(Now.Epoch,
                                   [this](const Name &Label, int64_t Value) {
                                     Dump.record("counter")
                                         .field("name", Label.text())
                                         .field("value", Value)
                                         .end();
                                   });
  }

  void writeRow(int32_t Parent, const Site &Where, RowColumns &Columns,
                const abi::HeapFigures &Heap, const Site &Phase) {
    Columns[format::Parent] = int64_t{Parent};
    Columns[format::Site] = Dump.indexOf(Where);
    Columns[format::Allocs] = Heap.Allocs;
    Columns[format::AllocBytes] = Heap.AllocBytes;
    Columns[format::FreedBytes] = Heap.FreedBytes;
    Columns[format::PeakBytes] = Heap.PeakBytes;
    const int64_t Path = HasPhases ? Dump.indexOf(Phase) : format::NoPhase;
    Dump.beginList("rows");
    for (unsigned I = 0; I < format::NumRowColumns; ++I)
      if (isWritten(I))
        Dump.addNumber(static_cast<int64_t>(Columns[I]));
    if (HasPhases)
      Dump.addNumber(Path);
    Dump.endList();
  }

  /// Returns false if memory ran out.
  bool writeOutside(RowColumns Columns, const abi::HeapFigures &Heap) {
    const Site *Where = noFunctionSite();
    if (Where)
      writeRow(-1, *Where, Columns, Heap, NoPhaseSite);
    return Where;
  }

  /// What no profiled function allocated is the one row of a record that stands
  /// for no thread.
  void writeRestOfHeap() {
    const abi::HeapFigures Outside = TheHeapRecorder->ReadOutside();
    if (Outside.Allocs) {
      Dump.record("thread")
          .field("name", format::NoFunction)
          .field("count", int64_t{0})
          .end();
      writeOutside({}, Outside);
    }
    TheHeapRecorder->ForEachWarning(
        [](const char *Words, void *Self) {
          Wording.clear() << Words;
          static_cast<Writer *>(Self)->writeWarning();
        },
        this);
  }

  void writePhase(int32_t Parent, const Name &Label, const PhaseView &Seen) {
    Dump.record("phase")
        .field("parent", Parent)
        .field("name", Label.text())
        .field("calls", Seen.Calls)
        .field("inclusive_ns", Seen.TotalNs);
    Dump.addSpread(Seen);
    Out.end();
    if (Seen.IsOpen && Why.State <= DumpReason::Signal) {
      describe(PhaseMistake::LeftOpen, Label, Wording);
      writeWarning();
    }
  }

  void writeWarning() {
    Dump.record("warning").field("text", Wording.text()).end();
  }

  static inline Message Wording;
  static inline FixedText<Identity::LongestTitle + 1> Title;
  DumpStream Dump;
  LatencyWriter Latency;
  DumpReason Why;
  Moment Now;
  /// These are fixed for the dump, though the program goes on meanwhile.
  bool HasPhases = hasPhaseSites();
  bool HasWork = TheWorkModels.load();
  bool HasHeap = TheHeapRecorder;
};

} // namespace

int writeDump(int File, DumpReason Why) {
  DWELL_CHECK(ProfileLock::mayBeHeld());
  sumEndedThreads();
  sumUnseenTime();
  // A checkpoint of a large profile takes long enough to need ticks meanwhile.
  Out.open(File, HelperThread::keepTicking);
  Writer(Why).writeAll();
  return Out.finish();
}

uint64_t bytesOfAllDumps() { return Out.bytesEver(); }

} // namespace dwell
