#include "rt/support/ThreadStatus.h"

#include "rt/support/Kernel.h"
#include "rt/support/Memory.h"

namespace dwell {

bool readOwnStatus(Text Key, uint64_t &Out) {
  // A user may be in very many groups.
  constexpr size_t StatusBytes = 32 << 10;
  Scratch<char> Status(StatusBytes);
  if (!Status ||
      !readFileStart("/proc/thread-self/status", &Status[0], StatusBytes))
    return false;
  Text Rest = Text(&Status[0]).after(Key).trimmed();
  if (!Rest.Size)
    return false;
  Out = Rest.takeNumber();
  return true;
}

} // namespace dwell
