#include "cli/html/PageParts.h"

#include <gtest/gtest.h>

using namespace dwell;

namespace {

using Resolution = PageParts::Resolution;

/// Adds 8 processes of 2 kinds, each with 4 threads of 2 names. Every thread
/// has the same 84 rows, so a part takes 100 of the budget.
PageParts partsWithin(size_t Budget) {
  PageParts Parts(Budget);
  for (uint64_t Pid = 1; Pid <= 8; ++Pid) {
    Section Own(Grouping::ByThread);
    Process &P = Own.Processes.emplace_back();
    P.Pid = Pid;
    P.Title = (Pid % 2 == 0 ? "reader " : "writer ") + std::to_string(Pid);
    for (uint64_t Tid = 1; Tid <= 4; ++Tid) {
      Thread Info;
      Info.Name = Tid == 1 ? "main" : "pool";
      Info.Tid = Tid;
      Track &T = Own.addThread(Info);
      Row Call;
      Call.Values[format::Calls] = 1;
      for (Call.Site = 0; Call.Site != 84; ++Call.Site)
        T.add(Call);
    }
    Parts.add(std::move(Own));
  }
  return Parts;
}

TEST(PageParts, GrowCoarserOnlyAsTheBudgetNeedsAndLoseNothing) {
  struct Case {
    size_t Budget;
    Resolution Processes, Threads;
    size_t Groups, Tracks;
  };
  for (const Case &Expected : {Case{3200, Resolution::Id, Resolution::Id, 8, 4},
                               {3199, Resolution::Id, Resolution::Name, 8, 2},
                               {1599, Resolution::Name, Resolution::Name, 2, 2},
                               {399, Resolution::Name, Resolution::None, 2, 1},
                               {0, Resolution::None, Resolution::None, 1, 1}}) {
    SCOPED_TRACE(Expected.Budget);
    const PageParts Parts = partsWithin(Expected.Budget);
    EXPECT_EQ(Parts.ofProcesses(), Expected.Processes);
    EXPECT_EQ(Parts.ofThreads(), Expected.Threads);
    ASSERT_EQ(Parts.groups().size(), Expected.Groups);
    EXPECT_EQ(Parts.groups().front().Tracks.size(), Expected.Tracks);
    EXPECT_EQ(Parts.groups().front().Processes.size(), 8 / Expected.Groups);
    EXPECT_EQ(Parts.sum().rows().back().Values[format::Calls], 32U);
  }
}

TEST(PageParts, CountRowsInPhasesAndSlowCalls) {
  const auto ThreadsWithin = [](size_t Budget) {
    Section Own(Grouping::ByThread);
    Track &T = Own.addThread(Thread());
    Row Call;
    Call.Site = 0;
    T.add(Call);
    T.Shares.Rows[{0, 0}][format::Calls] = 1;
    T.Calls.Histories[{false, 0}].Slow.emplace_back().Parts[0].SelfNs = 1;
    PageParts Parts(Budget);
    Parts.add(std::move(Own));
    return Parts.ofThreads();
  };
  // The part and its row take 17, the share 1 and the call 9.
  EXPECT_EQ(ThreadsWithin(27), Resolution::Id);
  EXPECT_EQ(ThreadsWithin(26), Resolution::None);
}

} // namespace
