// Threads count, grow their trees, start and end while another takes snapshots,
// dumps, pauses and resets. The work is seeded; the interleaving is not.

#include <atomic>
#include <fstream>
#include <functional>
#include <random>
#include <thread>

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

constexpr int Lanes = 3, ThreadsPerLane = 6, LeavesPerThread = 10'000;
constexpr uint64_t LeavesInAll = Lanes * ThreadsPerLane * LeavesPerThread;

/// A leaf is begun before dwell counts it, and done after.
std::atomic<uint64_t> Begun, Done;

void work(unsigned Seed) {
  std::minstd_rand Random(Seed);
  dwell_site *Leaf = dwell_site_for("leaf", "stress", 0);
  const Phase Working("working", "stress");
  for (int I = 0; I < LeavesPerThread; ++I) {
    const int Line = static_cast<int>(Random() % (1 + Random() % 1500));
    const dwell_call Branch =
        dwell_start_call(dwell_site_for("branch", "stress", Line));
    if (I % 100 == 0)
      const Phase Passing("passing");
    Begun.fetch_add(1, std::memory_order_relaxed);
    dwell_finish_call(dwell_start_call(Leaf));
    dwell_count("leaves", 1);
    Done.fetch_add(1, std::memory_order_release);
    dwell_finish_call(Branch);
  }
}

void whileThreadsWork(const std::function<void()> &Meddle) {
  Begun = Done = 0;
  std::vector<std::thread> Starters(Lanes);
  for (int Lane = 0; Lane < Lanes; ++Lane)
    Starters[Lane] = std::thread([Lane] {
      for (int I = 0; I < ThreadsPerLane; ++I)
        std::thread(work, 1 + Lane * ThreadsPerLane + I).join();
    });
  while (Done < LeavesInAll)
    Meddle();
  for (std::thread &Each : Starters)
    Each.join();
}

/// There is no row until the first leaf has been counted.
uint64_t leaves() {
  const Snapshot Seen;
  const dwell_row *Leaf = Seen.find("leaf");
  return Leaf ? Leaf->calls : 0;
}

/// The sum of \p Field over a fresh dump's records that start with \p Start.
uint64_t dumped(const std::string &Start, const std::string &Field) {
  const std::string File =
      testing::TempDir() + "stress-" + std::to_string(getpid());
  EXPECT_EQ(dwell_dump(File.c_str()), 0);
  std::ifstream Lines(File);
  unlink(File.c_str());
  uint64_t Sum = 0;
  for (std::string Line; std::getline(Lines, Line);)
    if (Line.rfind("{\"record\":\"" + Start, 0) == 0)
      Sum += std::stoull(Line.substr(Line.find(Field) + Field.size() + 2));
  return Sum;
}

TEST(Stress, SnapshotsAndDumpsLoseNothingAndCountNothingTwice) {
  dwell_reset();
  std::minstd_rand Random(1);
  whileThreadsWork([&] {
    const uint64_t AtLeast = Done;
    const uint64_t Seen = Random() % 4 ? leaves() : dumped("counter", "value");
    EXPECT_GE(Seen, AtLeast);
    EXPECT_LE(Seen, Begun);
  });
  EXPECT_EQ(leaves(), LeavesInAll);
  EXPECT_EQ(dumped("counter", "value"), LeavesInAll);
  EXPECT_EQ(dumped("phase\"", "calls"),
            Lanes * ThreadsPerLane + LeavesInAll / 100);
  EXPECT_EQ(dumped("subject", "calls"), Lanes * ThreadsPerLane);
}

TEST(Stress, PausesAndResetsLeaveOutExactlyWhatTheyCover) {
  // What is surely, and what is possibly, in the stretches measured so far.
  int64_t Surely = 0, Possibly = 0;
  auto Opening = [&](void (*Change)()) {
    Possibly -= static_cast<int64_t>(Done);
    Change();
    Surely -= static_cast<int64_t>(Begun);
  };
  auto Close = [&] {
    Surely += static_cast<int64_t>(Done);
    dwell_pause();
    Possibly += static_cast<int64_t>(Begun);
    const auto Seen = static_cast<int64_t>(leaves());
    EXPECT_GE(Seen, Surely);
    EXPECT_LE(Seen, Possibly);
    // Paused, it stands still while threads work and end.
    std::this_thread::sleep_for(std::chrono::microseconds(300));
    EXPECT_EQ(static_cast<int64_t>(leaves()), Seen);
    Surely = Possibly = Seen;
  };
  dwell_pause();
  dwell_reset();
  std::minstd_rand Random(2);
  whileThreadsWork([&] {
    Opening(dwell_resume);
    if (Random() % 4 == 0) {
      Surely = Possibly = 0;
      Opening(dwell_reset);
    }
    std::this_thread::sleep_for(std::chrono::microseconds(Random() % 2000));
    Close();
  });
  dwell_resume();
}

} // namespace
} // namespace dwell
