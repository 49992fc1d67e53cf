#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

/// Returns the number of start probes in caller(), apart from the one at its
/// entry.
int nestedCalls(const std::string &Source, const std::string &Flags) {
  return Compiled(Source, "-O2 -fno-exceptions " + Flags)
             .function("caller")
             .starts() -
         1;
}

TEST(CallProbes, FinishOnNormalAndUnwindEdges) {
  const std::string Caller =
      " void fetch(); void other() noexcept;"
      "void caller() noexcept { try { fetch(); } catch (...) { other(); } }";
  const Body Plain = Compiled(Caller, "-O2").function("caller");
  const Body Marked =
      Compiled("DWELL_EXTERNAL" + Caller, "-O2").function("caller");
  EXPECT_EQ(Marked.starts() - Plain.starts(), 1);
  EXPECT_EQ(Marked.finishes() - Plain.finishes(), 2);
}

TEST(CallProbes, SurviveInlining) {
  const Compiled Unit(
      "DWELL_EXTERNAL static inline int get(int *p) { return *p; }"
      "int caller(int *p) { return get(p) + get(p + 1); }",
      "-O2");
  EXPECT_EQ(Unit.function("caller").starts(), 3);
  EXPECT_FALSE(Unit.defines("get"));
}

TEST(CallProbes, BlockingCallsAreExternalUnlessTurnedOff) {
  const std::string Source =
      "int usleep(unsigned); void caller() { usleep(1); }";
  EXPECT_EQ(nestedCalls(Source, ""), 1);
  EXPECT_EQ(nestedCalls(Source, "--dwell-no-default-externals"), 0);
  EXPECT_EQ(nestedCalls(Source, "--dwell-skip=usleep"), 0);
}

TEST(CallProbes, AFortifiedCallKeepsItsSourceName) {
  const Compiled Unit(
      "#include <unistd.h>\n"
      "long caller(int n) { char b[8]; return pread(0, b, n, 0); }",
      "-O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64");
  EXPECT_EQ(Unit.function("caller").starts(), 2);
  EXPECT_CONTAINS(Unit.sites(), "pread\\00");
  EXPECT_LACKS(Unit.sites(), "__pread");
}

TEST(CallProbes, GroupsAddAllocatorsAndLibraryFunctions) {
  const std::string Source =
      "void *malloc(unsigned long); int puts(const char *); void unknown();"
      "void *caller() { unknown(); puts(\"\\n\"); return malloc(9); }";
  EXPECT_EQ(nestedCalls(Source, ""), 0);
  EXPECT_EQ(nestedCalls(Source, "--dwell-external=@alloc"), 1);
  EXPECT_EQ(nestedCalls(Source, "--dwell-external=@libc"), 2);
}

TEST(CallProbes, TheReportWarnsOfAllocationsThatNoCallSiteSees) {
  Sandbox Folder;
  Folder.write("app.cpp", "int *volatile Kept; int main() { Kept = new int; }");
  Folder.write("own.cpp", R"(
      void *operator new(unsigned long) { static long Only; return &Only; })");
  auto Report = [&](const std::string &Flags) {
    const Finished Done = Folder.run("dwell-c++ app.cpp " + Flags +
                                     "; rm -f *.dwell; ./a.out; dwell report");
    return Done.Out + Done.Err;
  };
  EXPECT_CONTAINS(Report("--dwell-external=@alloc"), "libstdc++");
  EXPECT_LACKS(Report(""), "libstdc++");
  // An allocator that has probes counts every call.
  EXPECT_LACKS(Report("--dwell-external=@alloc own.cpp"), "libstdc++");
}

TEST(CallProbes, ASkippedFunctionStillRestoresAfterSetjmpAndReportsExit) {
  const Body Caller =
      Compiled("#include <setjmp.h>\n#include <unistd.h>\njmp_buf place;"
               "DWELL_SKIP void caller() { if (setjmp(place)) _exit(1); }",
               "-O2")
          .function("caller");
  EXPECT_EQ(Caller.finishes(), 1);
  // One report is of setjmp's second return.
  EXPECT_EQ(Caller.count("__dwell_host_call"), 2);
  EXPECT_EQ(Caller.count("store atomic"), 0);
}

} // namespace
} // namespace dwell::test
