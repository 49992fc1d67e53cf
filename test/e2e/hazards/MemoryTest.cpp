// The runtime reserves memory in proportion to what it records.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

Scenario server(const std::string &Script) {
  return Scenario("hazards/memory/Server.c").onlyAt("-O2").run(Script);
}

TEST(Memory, PhasesAndTimedCallsAddLittleToALiveThread) {
  // A sample adds more, and chance decides which threads get one.
  server("DWELL_SAMPLES=0 MALLOC_ARENA_MAX=1 ./app live")
      .check([](const Outcome &Run) {
        EXPECT_LT(std::stod(Run.Out), 64);
        EXPECT_EQ(Run.calls("serve"), 200);
      });
}

TEST(Memory, ProbesTakeLittleOfTheProgramsStack) {
  // The loader would need more to bind the first call to a function.
  for (const std::string Flag : {"--dwell-heap", "--dwell-count=work"})
    Scenario("hazards/memory/StackRoom.c")
        .flags("-Wl,-z,now " + Flag)
        .onlyAt("-O2")
        .check([](const Outcome &Run) {
          EXPECT_LT(std::stoi(Run.Out), 2048);
          EXPECT_EQ(Run.calls("serve"), 80);
        });
}

TEST(Memory, AnEndedThreadsNameTakesLittle) {
  server("MALLOC_ARENA_MAX=1 ./app names").check([](const Outcome &Run) {
    EXPECT_LT(std::stod(Run.Out), 100);
    EXPECT_EQ(Run.Counters.at("served"), 200);
  });
}

/// Root may lock any amount, unless it gives that right up.
const std::string UnderUsualLimit = R"(
    ulimit -l 8192
    [ $UID != 0 ] || as='setpriv --bounding-set -ipc_lock --inh-caps -ipc_lock'
    $as )";

TEST(Memory, CanBeLockedUnderTheUsualLimit) {
  if (Sandbox().attempt("set -e" + UnderUsualLimit + "true").Status)
    GTEST_SKIP() << "the limit on locked memory cannot be set here";
  // The C++ library takes most of the limit.
  server(UnderUsualLimit + "./app locked")
      .flags("-Wl,--no-as-needed -lstdc++")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("serve"), 2000 + 2 + 1);
        EXPECT_LACKS(Run.Warnings, "memory");
      });
}

TEST(Memory, AThreadsFirstProbeMayHaveAnySlot) {
  Sandbox Folder;
  Folder.write("hide", "{ global: run; late; local: *; };");
  Folder.run(R"(
      export CPATH="$SOURCE"
      cp "$SOURCE"/test/e2e/programs/hazards/memory/LateSlot.c .
      dwell-cc -fPIC -c LateSlot.c
      dwell-cc -shared LateSlot.o -o shared.so
      clang -shared LateSlot.o "$PREFIX/lib/libdwell.a" \
          -Wl,--version-script=hide -o hidden.so
      dwell-cc -DLOADER LateSlot.c -o host
      clang -DLOADER LateSlot.c -o plain)");
  for (const char *Script : {"./host ./shared.so", "./host ./hidden.so",
                             "./plain ./shared.so", "./plain ./hidden.so"}) {
    SCOPED_TRACE(Script);
    Folder.run(std::string("rm -f *.dwell; ") + Script);
    EXPECT_EQ(Folder.profile().calls("late"), 1000 + 2);
  }
}

TEST(Memory, DoesNotGrowAsLibrariesAreOpenedInTurn) {
  Sandbox Folder;
  Folder.run(R"(
      export CPATH="$SOURCE"
      cp "$SOURCE"/test/e2e/programs/hazards/memory/Plugin{.cpp,Host.c} .
      for n in 1 2 3; do
        dwell-c++ -std=c++17 -fPIC -DVARIANT=$n -c Plugin.cpp -o $n.o
      done
      dwell-cc -shared 1.o -Wl,--build-id -o first.so
      dwell-cc -shared 2.o -Wl,--build-id=none -o unmarked.so
      clang -shared 3.o "$PREFIX/lib/libdwell.a" -Wl,--build-id -o archive.so
      dwell-cc PluginHost.c -o host
      clang PluginHost.c -o plain)");
  for (const char *Script : {"./host ./first.so ./unmarked.so ./archive.so",
                             "./plain ./first.so ./archive.so ./unmarked.so",
                             "RENAME=1 ./host ./first.so ./archive.so"}) {
    SCOPED_TRACE(Script);
    Folder.run("rm -f *.dwell");
    EXPECT_LT(std::stod(Folder.run(Script).Out), 1);
    EXPECT_EQ(Folder.profile().calls("run"), 700);
  }
}

} // namespace
} // namespace dwell::test
