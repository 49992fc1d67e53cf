// The seccomp filters that the program has installed. A filter may kill the
// process for a system call that it forbids, so the runtime runs its own copy
// of each filter first, and makes only the calls that would be allowed.

#ifndef DWELL_RT_SUPPORT_FILTERS_H
#define DWELL_RT_SUPPORT_FILTERS_H

#include <errno.h>
#include <linux/filter.h>

#include "rt/support/Kernel.h"

namespace dwell {

/// A copy of one filter, which lasts as long as the process.
class Filter {
public:
  /// These return null if memory ran out.
  static Filter *copyOf(const sock_filter *Code, size_t Length);
  /// The filter that seccomp's strict mode amounts to.
  static Filter *strict();

  /// Returns 0 if the kernel would make \p Call, and otherwise an errno value.
  int refusalOf(const KernelCall &Call) const;

  /// A filter that is not in force allows everything. One is in force at first.
  void setInForce(bool IsInForce) { IsWithdrawn.store(!IsInForce); }

private:
  friend class Filters;

  uint32_t run(const KernelCall &Call) const;

  Filter *Next;
  Atomic<bool> IsWithdrawn;
  size_t Length;
  const sock_filter *Code;
};

/// A filter may apply to only some threads. The runtime obeys it on all of
/// them.
class Filters {
public:
  void add(Filter &New) { push(Newest, New, &Filter::Next); }

  /// Notes whether the program has a filter of which dwell has no copy.
  void setHasUnknown(bool Has) { HasUnknown.store(Has); }
  bool hasUnknown() const { return HasUnknown.load(); }

  /// Notes how many filters the process was started with. dwell cannot read
  /// them, and takes them to allow what an ordinary service needs.
  void setNumInherited(unsigned Count) { NumInherited = Count; }
  unsigned numInherited() const { return NumInherited; }

  unsigned numInForce() const {
    unsigned Count = 0;
    for (const Filter *Each = Newest.load(); Each; Each = Each->Next)
      Count += !Each->IsWithdrawn.load();
    return Count;
  }

  int refusalOf(const KernelCall &Call) const {
    for (const Filter *Each = Newest.load(); Each; Each = Each->Next)
      if (const int Refusal = Each->refusalOf(Call))
        return Refusal;
    return 0;
  }

  /// Whether all of \p Calls are allowed. Arguments that are not given are 0.
  template <size_t Count> bool allow(const KernelCall (&Calls)[Count]) const {
    for (const KernelCall &Each : Calls)
      if (refusalOf(Each))
        return false;
    return true;
  }

private:
  Atomic<Filter *> Newest;
  Atomic<bool> HasUnknown;
  unsigned NumInherited;
};

inline Filters TheFilters;

/// Makes a call that only saves time or memory. It is left out under a filter
/// that dwell cannot read, since that filter might kill the process for it.
template <class... Types>
long optionalKernelCall(long Number, Types... Arguments) {
  return TheFilters.numInherited() || TheFilters.hasUnknown()
             ? -EPERM
             : kernelCall(Number, Arguments...);
}

} // namespace dwell

#endif
