// Reads a timeline and its texts and events. Every other reader passes over
// those records, because they may be most of a dump.

#ifndef DWELL_CLI_DUMP_TIMELINEREADER_H
#define DWELL_CLI_DUMP_TIMELINEREADER_H

#include "cli/dump/Fields.h"
#include "cli/model/Timeline.h"

#include "llvm/ADT/DenseMap.h"

namespace dwell {

class TimelineReader {
public:
  /// \p Sites and \p Paths map the dump's numbers to indexes in the recording.
  TimelineReader(llvm::ArrayRef<uint32_t> Sites, llvm::ArrayRef<uint32_t> Paths,
                 Timeline &Into)
      : Sites(Sites), Paths(Paths), Into(Into) {}

  /// Reads \p Line without the JSON parser if it holds events that are spelled
  /// as dwell writes them, and returns whether it did.
  bool readQuickly(llvm::StringRef Line);

  llvm::Error read(llvm::StringRef Kind, Fields &Record);

private:
  llvm::Error addEvent(llvm::ArrayRef<int64_t> List, bool IsOpen);
  /// Each reads the numbers that follow an event's time.
  llvm::Error readDetails(llvm::ArrayRef<int64_t> Rest, Event &New);
  llvm::Error readStack(llvm::ArrayRef<int64_t> Stack, Event &New);
  llvm::Error readText(int64_t Number, Event &New) const;

  llvm::ArrayRef<uint32_t> Sites, Paths;
  Timeline &Into;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> FrameIndexes;
};

} // namespace dwell

#endif
