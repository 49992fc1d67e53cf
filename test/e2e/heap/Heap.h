// What the tests of the heap recorder share.

#ifndef DWELL_TEST_E2E_HEAP_HEAP_H
#define DWELL_TEST_E2E_HEAP_HEAP_H

#include "test/support/Scenario.h"

#include <array>

namespace dwell::test {

/// Allocations, bytes and live bytes.
using Heap = std::array<int64_t, 3>;

inline Heap heapOf(const Profile &Run, const std::string &Function) {
  const Row Found = Run.function(Function);
  return {Found.Allocs, Found.AllocBytes, Found.LiveBytes};
}

/// Runs heap/Blocks.cpp, built with \p Flags, once.
inline Scenario blocksOnce(const std::string &Flags,
                           const std::string &Script) {
  Scenario Program("heap/Blocks.cpp");
  return Program.flags("-std=c++17 -fsized-deallocation " + Flags)
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run(Script);
}

/// For a run of the mode everyForm.
inline void expectEveryForm(const Outcome &Run) {
  EXPECT_EQ(Run.Out, "caught after 1\n");
  EXPECT_EQ(heapOf(Run, "inC"), (Heap{10, 511, 0}));
  EXPECT_EQ(heapOf(Run, "inCxx"), (Heap{9, 255, 0}));
  EXPECT_EQ(heapOf(Run, "resize"), (Heap{2, 100'010, 100'000}));
  EXPECT_EQ(heapOf(Run, "churn"), (Heap{1000, 100'000, 0}));
  EXPECT_LACKS(Run.Warnings, "heap");
}

} // namespace dwell::test

#endif
