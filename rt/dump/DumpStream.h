// One dump as it is being written: its lines, its lists of numbers, and the
// tables that later records refer to. It needs the ProfileLock.

#ifndef DWELL_RT_DUMP_DUMPSTREAM_H
#define DWELL_RT_DUMP_DUMPSTREAM_H

#include "rt/dump/JsonLines.h"
#include "rt/phases/Phases.h"
#include "rt/tree/StackTable.h"
#include "rt/tree/WorkMaps.h"

namespace dwell {

class DumpStream {
public:
  /// Begins a dump on \p Out.
  explicit DumpStream(JsonLines &Out) : Out(Out), Number(++DumpsSoFar) {}

  /// Ends the open list, if any, and starts a record.
  JsonLines &record(Text Kind);

  /// Starts a list of numbers in the open record if that is of \p Kind, or
  /// else in a new one. That one also gets \p Flag, unless it is empty.
  void beginList(Text Kind, Text Flag = {});
  void addNumber(int64_t Value);
  void endList();
  /// Ends the record that holds the lists.
  void endLists();

  template <size_t Size>
  void addList(Text Kind, const uint64_t (&Values)[Size]) {
    beginList(Kind);
    for (const uint64_t Each : Values)
      addNumber(static_cast<int64_t>(Each));
    endList();
  }

  /// Adds min_ns, max_ns and histogram to the open record.
  void addSpread(const SpreadView &Seen);

  // Each of these returns an index, and first writes the record if this dump
  // has none yet. So no record or list may be half written.

  /// For a path of phases, it is that of a phase_path record.
  int64_t indexOf(const Site &Each);
  int64_t indexOf(Module &Each);
  int64_t indexOf(const Name &Each);
  int64_t indexOf(StackLink &Each);
  int64_t indexOf(WorkFrame &Each);

  /// Writes a site without the other lines of its function.
  void addSite(const Site &Each);

  JsonLines &Out;

private:
  void addSources();
  void addFrame(WorkFrame &Each);
  void addPath(const Site &Path);
  void addOtherLines(const Site &Line);

  static inline uint32_t DumpsSoFar;
  uint32_t Number;
  uint32_t NumSites = 0, NumModules = 0, NumPaths = 0, NumTexts = 0;
  uint32_t NumStacks = 0, NumFrames = 0;
  /// The kind of the open record, and how many lists it has.
  Text ListKind;
  uint32_t NumLists = 0;
  char Separator = 0;
};

} // namespace dwell

#endif
