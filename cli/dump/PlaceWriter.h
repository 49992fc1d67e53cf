// Writes the records that describe samples and work by line. Their bytes do not
// depend on the order in which anything was added to the table.

#ifndef DWELL_CLI_DUMP_PLACEWRITER_H
#define DWELL_CLI_DUMP_PLACEWRITER_H

#include "cli/dump/RecordWriter.h"
#include "cli/model/Recording.h"

namespace dwell {

class PlaceWriter {
public:
  /// \p Table may gain names until writeNames is called, but no places. The
  /// dump has \p NumFrames frames already.
  PlaceWriter(const PlaceTable &Table, RecordWriter &Out,
              int64_t NumFrames = 0);

  /// Writes the modules that hold a sample or one of \p Sites. It must come
  /// before the samples and names.
  void writeModules(const SiteTable &Sites);
  int64_t numberOfModule(uint32_t Index) const {
    return Index == NoIndex ? -1 : ModuleNumbers[Index];
  }
  /// The contexts and callees of \p Samples are the numbers of written rows.
  void writeSamples(std::vector<Sample> Samples);
  /// The same goes for the contexts of \p Lines.
  void writeWork(std::vector<LineWork> Lines);
  /// Writes the names and their frames. They refer to no record of another
  /// writer, so they can be added to any dump that has no names.
  void writeNames();

private:
  int64_t numberOfStack(uint32_t Index);
  int64_t numberOfFrame(uint32_t Index);

  const PlaceTable &Table;
  RecordWriter &Out;
  /// The numbers in the dump, or -1 for what has not been written.
  std::vector<int64_t> ModuleNumbers, StackNumbers, FrameNumbers;
  int64_t NumStacks = 0, NumFrames;
};

void writeSources(const SourceDigests &Sources, RecordWriter &Out);

/// Adds the names that \p Named has for the samples of \p File to that file,
/// which the runtime has just written, and the digests of SampledSources.h.
/// Everything else in it stays as it is.
llvm::Error storeNames(const std::string &File, const PlaceTable &Named);

} // namespace dwell

#endif
