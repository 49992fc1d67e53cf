// Tells the helper when the program has given up a right that the helper still
// has.
//
// Users, groups, capabilities and seccomp filters belong to each thread. libc
// changes those of the threads that it knows, and it does not know the helper.

#ifndef DWELL_RT_RIGHTS_RIGHTS_H
#define DWELL_RT_RIGHTS_RIGHTS_H

#include <stdint.h>

namespace dwell {

class RightsWatch {
public:
  enum class Change : uint8_t { None, Credentials, Filter };

  /// For the helper. \p StarterId is the thread that it inherited its rights
  /// from.
  explicit RightsWatch(int StarterId);

  /// Compares the helper's rights with its starter's or, once that has ended,
  /// with the first thread's.
  Change check();

private:
  /// Hashes of what /proc says of a thread. Both are 0 if it says nothing.
  struct Status {
    uint64_t Credentials, Filters;
  };
  static Status statusOf(int ThreadId);

  int WatchedId;
  Status Own;
  long WasDumpable;
};

} // namespace dwell

#endif
