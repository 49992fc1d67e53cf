// The stacks of frames without probes at which samples were taken, as one tree
// of calls for the whole process. Any thread or signal handler may add to it.

#ifndef DWELL_RT_TREE_STACKTABLE_H
#define DWELL_RT_TREE_STACKTABLE_H

#include "rt/tree/Module.h"

namespace dwell {

struct Instruction {
  /// It is null if the instruction is not known, and Address is then 0.
  Module *In;
  /// As in the module's file.
  uint64_t Address;

  bool operator==(const Instruction &Other) const {
    return In == Other.In && Address == Other.Address;
  }
};

/// A call, below the calls of its ancestors.
struct StackLink {
  Instruction Call;
  StackLink *Caller;
  /// It is null if no ancestor is the same call. Otherwise it is the link that
  /// stands for this one: itself, or an ancestor that it is folded onto.
  StackLink *Repeats;
  Atomic<StackLink *> Callees, Branches[2];
  /// The dump that last wrote it, and its index there.
  uint32_t LastDump, DumpIndex;
};
static_assert(sizeof(StackLink) == 64);

/// Zeroed memory is an empty table.
class StackTable {
public:
  static constexpr uint32_t MaxLinks = 524'288;

  /// Returns the stack in which \p Call follows \p Caller, which may be null.
  /// Under recursion that is an earlier stack which ends in the same call and
  /// holds the same calls. Null if the table is full or memory ran out.
  StackLink *add(StackLink *Caller, Instruction Call);

private:
  Atomic<StackLink *> Roots;
  Atomic<uint32_t> NumLinks;
};

inline StackTable TheStacks;

} // namespace dwell

#endif
