// Reads the records that say where in the code a thread was: modules, frames,
// names, stacks, samples and work by line.

#ifndef DWELL_CLI_DUMP_PLACEREADER_H
#define DWELL_CLI_DUMP_PLACEREADER_H

#include "cli/dump/Fields.h"
#include "cli/model/Recording.h"

namespace dwell {

/// The index in the table of each module, stack and frame of one dump.
struct PlaceNumbering {
  std::vector<uint32_t> Modules, Stacks, Frames;
};

/// What the numbers in one thread's samples and work stand for.
struct SampleNumbering {
  /// The index in the thread's track of each row.
  llvm::ArrayRef<uint32_t> Rows;
  /// The path of phases of each row. It is empty if the dump has no such
  /// column.
  llvm::ArrayRef<uint32_t> RowPaths;
  /// The index of each path of the dump.
  llvm::ArrayRef<uint32_t> Paths;
};

/// Returns the path that a number in a phase column stands for.
llvm::Expected<uint32_t> pathFor(int64_t Number, llvm::ArrayRef<uint32_t> Paths,
                                 llvm::StringRef Holder);

class PlaceReader {
public:
  explicit PlaceReader(PlaceTable &Into) : Into(Into) {}

  void beginDump();
  std::shared_ptr<PlaceNumbering> numbering() const { return Numbers; }
  /// From now on it only reads samples and work, and leaves the table as it is.
  void resumeDump(std::shared_ptr<PlaceNumbering> Known) {
    Numbers = std::move(Known);
    IsResumed = true;
  }

  llvm::Error readModule(Fields &Record);
  /// Returns the index in the table of the module that a site names.
  llvm::Expected<uint32_t> moduleOfSite(uint32_t Number) const;
  llvm::Error readFrame(Fields &Record);
  llvm::Error readNames(Fields &Record);
  llvm::Error readStacks(Fields &Record);
  /// \p Kind is one of format::SampleRecords.
  llvm::Error readSamples(llvm::StringRef Kind, Fields &Record,
                          const SampleNumbering &Known, Track &Thread);
  /// Reads one list of a `work` record.
  llvm::Error readWork(llvm::ArrayRef<int64_t> List,
                       const SampleNumbering &Known, Track &Thread);

private:
  llvm::Expected<uint32_t> placeOf(int64_t ModuleNumber, int64_t Address,
                                   llvm::StringRef Holder);
  llvm::Error readStackOf(llvm::ArrayRef<int64_t> List, Sample &New) const;
  /// \p End is Cut for a wait that had not ended, and so has no stack.
  llvm::Error readSample(llvm::ArrayRef<int64_t> List, unsigned Record,
                         StackEnd End, const SampleNumbering &Known,
                         Track &Thread);

  PlaceTable &Into;
  bool IsResumed = false;
  std::shared_ptr<PlaceNumbering> Numbers = std::make_shared<PlaceNumbering>();
  /// The length of each of the current dump's stacks and chains of frames.
  std::vector<uint16_t> StackDepths, FrameDepths;
  /// The sums over all that was read, which must not overflow.
  uint64_t CountSum = 0, NsSum = 0, WorkSum = 0, CallSum = 0;
};

} // namespace dwell

#endif
