// A whole program's totals beside those of another tool.

#include "test/e2e/heap/Heap.h"

namespace dwell::test {
namespace {

TEST(HeapTotals, EqualValgrindsCount) {
  NEEDS("valgrind");
  blocksOnce("-fno-builtin", R"(
      $PLAIN -std=c++17 -fsized-deallocation -fno-builtin -O2 -I"$SOURCE" \
          -I"$PREFIX/include" -DDWELL_DISABLE "$SRC" -o plain
      valgrind --log-file=log ./plain withoutFailures > /dev/null
      tr -d , < log | awk '/total heap usage/ { print $5, $9 }'
      dwell run --heap ./app withoutFailures > /dev/null)")
      .check([](const Outcome &Run) {
        int64_t Allocs = 0, Bytes = 0;
        for (const Row &Each : Run.Functions) {
          Allocs += Each.Allocs;
          Bytes += Each.AllocBytes;
        }
        EXPECT_GT(Run.function("(no profiled function)").Allocs, 0);
        EXPECT_EQ(Run.Out,
                  std::to_string(Allocs) + " " + std::to_string(Bytes) + "\n");
      });
}

} // namespace
} // namespace dwell::test
