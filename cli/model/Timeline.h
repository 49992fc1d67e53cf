// The newest events of one process, as DWELL_TIMELINE keeps them. Its sites and
// paths are indexes into the tables of a Recording.

#ifndef DWELL_CLI_MODEL_TIMELINE_H
#define DWELL_CLI_MODEL_TIMELINE_H

#include "cli/model/Index.h"
#include "rt/abi/DumpFormat.h"

#include <map>
#include <string>
#include <vector>

namespace dwell {

using format::EventKind;

struct Event {
  /// It counts from the Unix epoch.
  int64_t StartNs = 0;
  /// The wall time, or the amount of a count.
  int64_t Amount = 0;
  uint32_t Tid = 0;
  /// The site of a call, the path of a phase or the innermost frame of a stack.
  /// An empty stack has none.
  uint32_t What = NoIndex;
  /// The subject of a phase, if it has one, or the name of a counter or thread.
  uint32_t Text = NoIndex;
  EventKind Kind = EventKind::TimedCall;
  /// It had not ended, and lasts until the dump.
  bool IsOpen = false;

  bool isCall() const {
    return Kind == EventKind::TimedCall || Kind == EventKind::ExternalCall;
  }
  int64_t endNs() const {
    return Kind == EventKind::Count ? StartNs : StartNs + Amount;
  }
};

/// Sampled stacks share the frames that they start with.
struct StackFrame {
  uint32_t Caller = NoIndex;
  uint32_t Site = NoIndex;
};

struct Timeline {
  /// Returns the sites of the stack that ends in \p Frame, outermost first.
  std::vector<uint32_t> sitesOf(uint32_t Frame) const {
    std::vector<uint32_t> Sites;
    for (; Frame != NoIndex; Frame = Frames[Frame].Caller)
      Sites.push_back(Frames[Frame].Site);
    return {Sites.rbegin(), Sites.rend()};
  }

  /// The size that was set.
  uint64_t Bytes = 0;
  int64_t OriginNs = 0;
  /// Older events were overwritten.
  bool IsWrapped = false;
  /// In no order.
  std::vector<Event> Events;
  std::vector<std::string> Texts;
  std::vector<StackFrame> Frames;
  /// The key is the thread's id. A thread may be missing.
  std::map<uint32_t, std::string> ThreadNames;
};

} // namespace dwell

#endif
