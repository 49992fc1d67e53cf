#include "cli/dump/HeldFile.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace dwell {

HeldFile::~HeldFile() { close(File); }

Expected<std::unique_ptr<LineSource>> HeldFile::source() const {
  const int Copy = fcntl(File, F_DUPFD_CLOEXEC, 0);
  if (Copy < 0)
    return errorCodeToError({errno, std::generic_category()});
  return std::make_unique<LineSource>(Copy);
}

bool HeldFile::isAffordable() const {
  // Descriptors are given out lowest first, so this one's number counts them.
  const rlim_t Needed = 2 * static_cast<rlim_t>(File) + 16;
  rlimit Limit;
  if (getrlimit(RLIMIT_NOFILE, &Limit) != 0 || Needed > Limit.rlim_max)
    return false;
  if (Needed <= Limit.rlim_cur)
    return true;
  Limit.rlim_cur = Needed;
  return setrlimit(RLIMIT_NOFILE, &Limit) == 0;
}

} // namespace dwell
