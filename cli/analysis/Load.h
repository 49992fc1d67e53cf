// From DUMP arguments to a profile.

#ifndef DWELL_CLI_ANALYSIS_LOAD_H
#define DWELL_CLI_ANALYSIS_LOAD_H

#include "cli/model/Profile.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace dwell {

/// Whether times are less the calibrated probe cost.
enum class Times : uint8_t { Compensated, Raw };

struct LoadedProfile : Profile {
  /// The files that were read, which no output may replace.
  std::vector<std::string> Inputs;
};

/// Adds up \p Dumps, each a file or a folder. None means the newest run here.
llvm::Expected<LoadedProfile> loadProfile(llvm::ArrayRef<std::string> Dumps,
                                          Times Kind = Times::Compensated);

/// The profile of one dump held in memory.
llvm::Expected<Profile> parseProfile(llvm::StringRef Text,
                                     Times Kind = Times::Compensated);

} // namespace dwell

#endif
