// A diff for scripts, and a diff in a file.

#include "test/cli/Fixture.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace dwell::test {
namespace {

class DiffJson : public CommandTest {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    write("old", sampleDump());
    write("new", changed(3000));
  }

  /// lex is called more often, idle is new and read has gone.
  static DumpText changed(int Calls, const std::string &Fields = "") {
    return DumpText(Fields)
        .function("main", "/src/app.c", 30)
        .function("parse", "/src/app.c", 20)
        .function("lex", "/src/lex.c", 5)
        .function("idle", "/src/app.c", 10)
        .thread()
        .row(-1, 0, 1, 10 * Ms)
        .row(0, 1, 2, 50 * Ms)
        .row(1, 2, Calls, 60 * Ms)
        .row(0, 3, 1, 100);
  }

  /// Returns the object of a function, with its keys in order.
  static std::string entryOf(const std::string &Json, llvm::StringRef Name) {
    const llvm::json::Value All = llvm::cantFail(llvm::json::parse(Json));
    for (const llvm::json::Value &Each :
         *All.getAsObject()->getArray("functions"))
      if (Each.getAsObject()->getString("name") == Name)
        return llvm::formatv("{0}", Each);
    return "none";
  }
};

TEST_F(DiffJson, GivesBothSidesOfEveryFunction) {
  const std::string Out = dwell({"diff", "old", "new", "--format", "json"});
  EXPECT_CONTAINS(Out, R"({"passed":true,"metric":"wall","gates":[])");
  EXPECT_EQ(
      entryOf(Out, "main"),
      R"({"changed":false,"failed":[],"file":"/src/app.c","kind":"function",)"
      R"("line":30,"name":"main","new":{"calls":1,"external_ns":0,)"
      R"("inclusive_ns":120000100,"self_ns":10000000},"old":{"calls":1,)"
      R"("external_ns":25000000,"inclusive_ns":100000000,)"
      R"("self_ns":10000000},"symbol":"main"})");
  EXPECT_CONTAINS(entryOf(Out, "lex"), R"("changed":true)");
  EXPECT_CONTAINS(entryOf(Out, "idle"), R"("old":null)");
  EXPECT_CONTAINS(entryOf(Out, "read"), R"("new":null)");
}

TEST_F(DiffJson, NamesTheGatesThatEachFails) {
  const Outcome Result = attempt({"diff", "old", "new", "--format", "json",
                                  "--fail-calls", "10", "--fail-time", "10"});
  EXPECT_EQ(Result.Status, 1);
  EXPECT_CONTAINS(Result.Out, R"({"passed":false,)");
  EXPECT_CONTAINS(entryOf(Result.Out, "lex"),
                  R"("failed":["fail-calls","fail-time"])");
  EXPECT_CONTAINS(entryOf(Result.Out, "parse"), R"("failed":[])");
  EXPECT_CONTAINS(Result.Out, R"("failed":["fail-time"]},"functions")");
}

TEST_F(DiffJson, FiguresAreMeansOfRuns) {
  write("runs/a.dwell", changed(3000, R"("pid":5)"));
  write("runs/b.dwell", changed(3001, R"("pid":6)"));
  const std::string Out = dwell({"diff", "old", "runs", "--format", "json"});
  EXPECT_CONTAINS(Out, R"("new":{"name":"runs","runs":2,)");
  EXPECT_CONTAINS(entryOf(Out, "lex"),
                  R"("calls":3000.5,"external_ns":0,"inclusive_ns":60000000,)");
}

TEST_F(DiffJson, AFileGetsPlainTextAndTheLogTheFailedGates) {
  const std::string Plain =
      attempt({"diff", "old", "new", "--fail-calls", "1"}).Out;
  HasColour = true;
  const Outcome Result =
      attempt({"diff", "old", "new", "--fail-calls", "1", "-o", "out"});
  EXPECT_EQ(Result.Status, 1);
  EXPECT_EQ(Result.Out, "");
  EXPECT_EQ(read("out"), Plain);
  EXPECT_CONTAINS(Result.Err, "--fail-calls 1 failed");
}

TEST_F(DiffJson, NoDumpIsReplaced) {
  write("third", sampleDump());
  EXPECT_CONTAINS(refusal({"diff", "old", "new", "-o", "new"}),
                  "one of the inputs");
  EXPECT_CONTAINS(refusal({"diff", "old", "new", "-o", "third"}),
                  "this is a dump");
}

} // namespace
} // namespace dwell::test
