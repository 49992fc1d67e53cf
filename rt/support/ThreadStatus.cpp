#include "rt/support/ThreadStatus.h"

#include "rt/support/Kernel.h"

namespace dwell {

ThreadStatus::ThreadStatus(const char *Path) {
  if (Contents)
    readFileStart(Path, &Contents[0], MaxBytes);
}

bool ThreadStatus::find(Text Key, uint64_t &Out) {
  Text Rest = Contents ? Text(&Contents[0]).after(Key).trimmed() : Text();
  if (!Rest.Size)
    return false;
  Out = Rest.takeNumber();
  return true;
}

} // namespace dwell
