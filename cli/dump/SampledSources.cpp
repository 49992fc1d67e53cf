#include "cli/dump/SampledSources.h"

#include "cli/support/SourceFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

using namespace llvm;

namespace dwell {

/// Returns the time of the oldest module that has code of each file.
static std::map<StringRef, uint64_t> builtNsByFile(const PlaceTable &Places) {
  std::map<StringRef, uint64_t> Times;
  for (const Place &At : Places.places())
    for (const Frame *Each : Places.framesOf(At))
      if (sys::path::is_absolute(Each->File)) {
        uint64_t &Ns = Times.emplace(Each->File, UINT64_MAX).first->second;
        Ns = std::min(Ns, Places.modules()[At.Module].ModifiedNs);
      }
  return Times;
}

SourceDigests digestSampledSources(const Recording &Named, uint32_t Owner) {
  const bool IsTrusted = Owner == 0 || Owner == geteuid();
  SourceDigests Taken;
  for (const auto &[File, BuiltNs] : builtNsByFile(*Named.Places)) {
    SmallString<256> Key(File);
    sys::path::remove_dots(Key, /*remove_dot_dot=*/true);
    sys::fs::file_status Status;
    if (Named.Sources->count(Key.str().str()) != 0 ||
        sys::fs::status(File, Status) ||
        (!IsTrusted && Status.getUser() != Owner) ||
        Status.getLastModificationTime().time_since_epoch() >
            std::chrono::nanoseconds(BuiltNs))
      continue;
    if (std::string Digest = digestOfSource(File); !Digest.empty())
      Taken[Key.str().str()] = {std::move(Digest)};
  }
  return Taken;
}

} // namespace dwell
