#ifndef DWELL_RT_SUPPORT_THREADSTATUS_H
#define DWELL_RT_SUPPORT_THREADSTATUS_H

#include "rt/support/Memory.h"
#include "rt/support/Text.h"

namespace dwell {

/// What a thread's status file in /proc says.
class ThreadStatus {
public:
  explicit ThreadStatus(const char *Path = "/proc/thread-self/status");

  /// Sets \p Out to the number after \p Key. Returns false if there is none.
  bool find(Text Key, uint64_t &Out);

private:
  /// A user may be in very many groups.
  static constexpr size_t MaxBytes = 32 << 10;

  Scratch<char> Contents{MaxBytes};
};

} // namespace dwell

#endif
