// Dumps that are removed or replaced while they are read.

#include "cli/commands/Load.h"
#include "cli/dump/DumpFinder.h"
#include "test/cli/Fixture.h"

#include <cstdio>

namespace dwell::test {
namespace {

class Vanishing : public CommandTest {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    write("d/a.dwell", sampleDump(R"("pid":81)"));
    write("d/b.dwell", sampleDump(R"("pid":82)"));
  }

  static DumpList listed() {
    return llvm::cantFail(findAndListDumps(Words{"d"}));
  }

  /// Choosing threads has each dump read twice.
  static uint64_t callsIn(DumpList Dumps) {
    Choices Chosen;
    Chosen.Threads = {"*"};
    return llvm::cantFail(loadProfile(DumpsToRead{std::move(Dumps)}, Chosen))
        .Total[metric::Calls];
  }
};

TEST_F(Vanishing, AFileThatGoesBeforeItIsOpenedIsPassedOver) {
  const FileList Found = llvm::cantFail(findDumps(Words{"d"}));
  const auto Any = [](llvm::StringRef) { return true; };
  ASSERT_EQ(std::remove("d/a.dwell"), 0);
  EXPECT_EQ(filesOf(llvm::cantFail(listDumps(Found, Any))), Words{"d/b.dwell"});
  EXPECT_CONTAINS(refusal({"report", "d/a.dwell", "d"}), "d/a.dwell: ");
  ASSERT_EQ(std::remove("d/b.dwell"), 0);
  EXPECT_CONTAINS(toString(listDumps(Found, Any).takeError()),
                  "no other dump is left");
}

TEST_F(Vanishing, AListedFileIsReadAsItWas) {
  const DumpList Dumps = listed();
  ASSERT_EQ(std::remove("d/a.dwell"), 0);
  write("newer", DumpText());
  ASSERT_EQ(std::rename("newer", "d/b.dwell"), 0);
  EXPECT_EQ(callsIn(Dumps), 2 * 2007U);
}

TEST_F(Vanishing, OneThatCouldNotBeKeptOpenIsPassedOver) {
  DumpList Dumps = listed();
  Dumps.front().Held.reset();
  ASSERT_EQ(std::remove("d/a.dwell"), 0);
  EXPECT_EQ(callsIn(Dumps), 2007U);
}

} // namespace
} // namespace dwell::test
