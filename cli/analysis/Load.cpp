#include "cli/analysis/Load.h"

#include "cli/analysis/Summarise.h"
#include "cli/reader/DumpFinder.h"
#include "cli/reader/DumpReader.h"

using namespace llvm;

namespace dwell {

Expected<LoadedProfile> loadProfile(ArrayRef<std::string> Dumps, Times Kind) {
  Expected<FileList> Files = findDumps(Dumps);
  if (!Files)
    return Files.takeError();
  Expected<Recording> Sum = readDumps(*Files);
  if (!Sum)
    return Sum.takeError();
  return LoadedProfile{summarise(*Sum, Kind), std::move(*Files)};
}

Expected<Profile> parseProfile(StringRef Text, Times Kind) {
  Expected<Recording> Sum = parseDump(Text);
  if (!Sum)
    return Sum.takeError();
  return summarise(*Sum, Kind);
}

} // namespace dwell
