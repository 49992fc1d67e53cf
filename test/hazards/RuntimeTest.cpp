// Threads, names, copies of the runtime, and rights and memory that go away.

#include "test/hazards/Comparison.h"

#include <sstream>
#include <unistd.h>

namespace dwell::test {
namespace {

TEST(IdleThreads, TakeLittleMemoryAndFewMappings) {
  const Comparison Program("Threads.cpp");
  auto Cost = [&](const std::string &Command) {
    std::pair<double, double> KiBAndMappings;
    std::istringstream(Program.run(Command + " idlers").Out) >>
        KiBAndMappings.first >> KiBAndMappings.second;
    return KiBAndMappings;
  };
  const auto [PlainKiB, PlainMappings] = Cost("./plain");
  const auto [KiB, Mappings] = Cost("./app");
  EXPECT_GT(PlainKiB, 0);
  EXPECT_LT(KiB - PlainKiB, 64 * sysconf(_SC_PAGESIZE) / 4096);
  // The kernel allows a process 65,530, which caps the number of its threads.
  EXPECT_LT(Mappings - PlainMappings, 1.5);
  EXPECT_EQ(Program.profile().calls("work"), 50'000);
}

TEST(IdleProcess, IsNotWokenByTicks) {
  hazard("Threads.cpp")
      .onlyAt("-O2")
      .run("./app asleep")
      .check([](const Outcome &Run) { EXPECT_LT(std::stoi(Run.Out), 50); });
}

TEST(EndedThreads, AreSummedByName) {
  const Comparison Program("Threads.cpp");
  const std::string Sums =
      Program.run(R"(./app named; grep '"record":"thread"' *.dwell)").Out;
  for (const std::string Name : {"reader", "writer", R"(odd \"\\xff\u000a)"})
    EXPECT_CONTAINS(Sums, R"("name":")" + Name + R"(","count":10,)");
  EXPECT_CONTAINS(Program.run("dwell report --by thread").Out, "reader");
}

TEST(EndingThreads, AreCountedToTheLast) {
  const Comparison Program("Threads.cpp");
  Program.check("destructors", [](const Profile &Run) {
    EXPECT_EQ(Run.calls("Local::~Local"), 4);
    EXPECT_EQ(Run.calls("release"), 16);
    EXPECT_EQ(Run.calls("work"), 2'000'000);
  });
  Program.check("mainLeavesFirst", [](const Profile &Run) {
    EXPECT_EQ(Run.calls("work"), 100'000);
  });
}

TEST(EndingThreads, MayRunTheirFirstProbeAfterKeyDestructors) {
  hazard("LateFirstProbe.c").onlyAt("-O2").check([](const Outcome &Run) {
    EXPECT_LT(std::stoi(Run.Out), 4000);
    EXPECT_EQ(Run.calls("work"), 20 * Run.calls("free"));
    EXPECT_GE(Run.calls("free"), 600);
  });
}

TEST(Names, NullEmptyLongAndBrokenOnesSpoilNothing) {
  hazard("Names.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run("./app odd")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("work"), 100'000);
        EXPECT_EQ(Run.Phases.size(), 5U);
        EXPECT_EQ(Run.Counters.size(), 5U);
        EXPECT_EQ(Run.Counters.at("(null)"), 1);
        EXPECT_EQ(Run.Counters.at(""), 1);
        EXPECT_CONTAINS(Run.Warnings, "a name was cut");
        EXPECT_LACKS(Run.Warnings, "phase");
      });
}

TEST(Names, MadeWithoutBoundGoToOneRow) {
  hazard("Names.c")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run("./app endless")
      .check([](const Outcome &Run) {
        EXPECT_LT(std::stoi(Run.Out), 1000);
        EXPECT_EQ(Run.Counters.at("(other counters)"), 170'000 - 65'536);
        EXPECT_EQ(Run.phase("(other phases)").Calls, 170'000 - 16'384);
        EXPECT_CONTAINS(Run.Warnings, "(other counters)");
        EXPECT_CONTAINS(Run.Warnings, "(other phases)");
      });
}

/// Libraries that use libdwell.so, hold the archive, and hide the archive, and
/// loaders that hold no runtime, hold it unexported, and export it.
class Copies : public testing::Test {
protected:
  void SetUp() override {
    Folder.write("hide", "{ global: entry; local: *; };");
    Folder.run(R"(
      export CPATH="$SOURCE"
      cp "$SOURCE"/test/hazards/programs/{Library,Loader}.c .
      archive="$PREFIX/lib/libdwell.a"
      dwell-cc -O2 -fPIC -c Library.c Loader.c
      dwell-cc -shared Library.o -o shared.so
      clang -shared Library.o "$archive" -o archive.so
      clang -shared Library.o "$archive" -Wl,--version-script=hide -o hidden.so
      clang Loader.c -o plain
      clang Loader.o "$archive" -o unexported
      dwell-cc Loader.o -o exported)");
  }

  Sandbox Folder;
};

TEST_F(Copies, InAnyMixMakeOneProfile) {
  for (const std::string Loader : {"./plain", "./unexported", "./exported"})
    for (const char *Libraries : {" ./shared.so ./archive.so ./hidden.so",
                                  " ./archive.so ./hidden.so ./shared.so",
                                  " ./hidden.so ./shared.so ./archive.so"}) {
      SCOPED_TRACE(Loader + Libraries);
      EXPECT_EQ(Folder.run("rm -f *.dwell; " + Loader + Libraries).Err, "");
      EXPECT_EQ(Folder.dumps().size(), 1U);
      EXPECT_EQ(Folder.profile().callsAt(
                    Loader == "./plain" ? "/entry/work" : "/main/entry/work"),
                600'000);
    }
}

TEST_F(Copies, ALibrarysConstructorMayEndTheProgram) {
  for (const std::string Link : {"dwell-cc Loader.o", "clang Loader.c"}) {
    Folder.run(Link + R"( -I"$SOURCE" -Wl,--no-as-needed ./shared.so -o app)");
    for (const auto &[How, Status] :
         std::map<std::string, int>{{"abort", 134}, {"exit", 3}}) {
      SCOPED_TRACE(testing::Message() << Link << ", " << How);
      EXPECT_EQ(
          Folder.attempt("rm -f *.dwell; AT_LOAD=" + How + " ./app").Status,
          Status);
      EXPECT_EQ(Folder.profile().calls("work"), 100'000);
    }
  }
}

TEST_F(Copies, APipeGetsOneDumpFromALoadedLibrary) {
  const Finished Done =
      Folder.run("DWELL_OUT=/dev/stdout ./plain ./shared.so | cat >out.dwell");
  EXPECT_EQ(Done.Err, "");
  EXPECT_EQ(Folder.profile().calls("work"), 200'000);
}

TEST_F(Copies, ObjectsOfAnotherAbiAreRefusedByName) {
  Folder.run(R"(
    sed 's/__dwell_runtime_abi_[0-9]/__dwell_runtime_abi_0/g' Library.o >old.o
    dwell-cc -shared old.o -o old.so)");
  const char *Cure = "abi_0_is_needed__link_the_libdwell_that_came_with";
  EXPECT_CONTAINS(Folder.attempt("dwell-cc Loader.o old.o").Err, Cure);
  EXPECT_CONTAINS(Folder.run("./exported ./old.so ./shared.so").Out, Cure);
  EXPECT_EQ(Folder.profile().calls("entry"), 2);
}

TEST(ContextLimit, StopsMemoryFromGrowing) {
  const Comparison Program("Surroundings.c");
  auto GrowthKiB = [&](const std::string &Limit) {
    return std::stoi(Program
                         .run("rm -f *.dwell; DWELL_MAX_CONTEXTS=" + Limit +
                              " ./app walkFourMazes")
                         .Out);
  };
  EXPECT_GT(GrowthKiB("1000000"), 4000);
  EXPECT_LT(GrowthKiB("1000"), 1000);
  EXPECT_EQ(Program.profile().calls("cellar"), 4 * 4096);
}

TEST(NoMemoryLeft, CostsOneLineAndKeepsWhatWasCounted) {
  hazard("Surroundings.c")
      .onlyAt("-O2")
      .run("./app runOutOfMemory")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Err, "dwell: memory ran out, so calls, phases or counts "
                           "are missing\n");
        EXPECT_CONTAINS(Run.Warnings, "memory ran out");
        EXPECT_EQ(Run.calls("work"), 100'000);
      });
}

TEST(Rights, NoThreadKeepsThoseThatTheProgramDrops) {
  if (geteuid() != 0)
    GTEST_SKIP() << "only root can change user";
  const Comparison Program("Surroundings.c");
  Program.run("chmod a+rx ..; chmod a+rwx .");
  EXPECT_EQ(Program.run("./app dropPrivileges").Out, "");
  EXPECT_EQ(Program.profile().calls("work"), 200'000);
}

TEST(Rights, ASetGidProgramReadsNoSettingAndWritesNothing) {
  const Comparison Program("Surroundings.c");
  if (Program
          .attempt("chgrp 65534 app plain && chmod g+s app plain && "
                   "./plain tellIfPrivileged | grep 1")
          .Status)
    GTEST_SKIP() << "cannot make a set-gid program here";
  EXPECT_EQ(Program.run("DWELL_CLOCK=sundial ./app walkMaze").Err, "");
  EXPECT_TRUE(Program.dumps().empty());
}

TEST(Namespaces, CanBeEnteredAndTheirFirstProcessIsNotKilled) {
  if (Sandbox().attempt("unshare --user --pid true").Status)
    GTEST_SKIP() << "user namespaces are not allowed here";
  Comparison("Surroundings.c").check("newNamespaces", [](const Profile &Run) {
    EXPECT_EQ(Run.calls("work"), 300'000);
    EXPECT_LACKS(Run.Warnings, "died of");
  });
}

} // namespace
} // namespace dwell::test
