#include <cstdio>

#include "rt/dump/DumpPath.h"
#include "rt/dump/JsonLines.h"
#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

template <class Value> std::string written(Value Field) {
  static JsonLines Out;
  std::FILE *File = std::tmpfile();
  Out.open(fileno(File));
  Out.field("k", Field);
  EXPECT_EQ(Out.finish(), 0);
  std::string Bytes(200, 0);
  EXPECT_EQ(std::fseek(File, 0, SEEK_SET), 0);
  Bytes.resize(std::fread(Bytes.data(), 1, Bytes.size(), File));
  std::fclose(File);
  return Bytes.substr(5);
}

TEST(JsonLines, NumbersAreExact) {
  EXPECT_EQ(written(0), "0");
  EXPECT_EQ(written(INT64_MIN), "-9223372036854775808");
  EXPECT_EQ(written(INT64_MAX), "9223372036854775807");
}

TEST(JsonLines, AnyBytesMakeValidText) {
  EXPECT_EQ(written<Text>("a\"\\\n größe 😀"), R"("a\"\\\u000a größe 😀")");
  EXPECT_EQ(written<Text>("\xff \xc3"), R"("\\xff \\xc3")");
  // Overlong, a surrogate, and beyond Unicode.
  EXPECT_EQ(written<Text>("\xe0\x80\x80"), R"("\\xe0\\x80\\x80")");
  EXPECT_EQ(written<Text>("\xed\xa0\x80"), R"("\\xed\\xa0\\x80")");
  EXPECT_EQ(written<Text>("\xf4\x90\x80\x80"), R"("\\xf4\\x90\\x80\\x80")");
}

struct DumpPaths : testing::Test {
  Identity Self = {};

  void SetUp() override {
    Self.Program << "app";
    Self.Host << "box";
    Self.Id = 81;
    Self.Birth = 7;
    Self.BeganByNs = 5000;
    Self.StartedNs = 6000;
  }

  std::string named(const char *Pattern, unsigned Attempt = 0) {
    Path Out = {};
    expandPattern(Pattern, Self, 3, Out);
    if (Attempt)
      addSuffix(Out, Self.Id, Attempt);
    return Out.chars();
  }

  bool replaces(const std::string &Host, int Id, uint64_t Birth,
                const std::string &State, int WrittenNs, bool HasId = false) {
    const std::string Head = R"({"format":"dwell","version":1}{"host":")" +
                             Host + R"(","pid":)" + std::to_string(Id) +
                             R"(,"birth":)" + std::to_string(Birth) +
                             R"(,"state":")" + State + R"(","written_ns":)" +
                             std::to_string(WrittenNs) + "}";
    return mayReplace(Head.c_str(), Self, HasId);
  }
};

TEST_F(DumpPaths, PatternsAndSuffixes) {
  EXPECT_EQ(named("%h/%e.%r.%p.dwell"), "box/app.3.81.dwell");
  EXPECT_EQ(named("%%p 100%x%"), "%p 100%x%");
  EXPECT_EQ(named("a.dwell", 1), "a.81.dwell");
  EXPECT_EQ(named("a.out", 2), "a.out.81-2");
}

TEST_F(DumpPaths, OnlyTheDumpOfAProcessThatEndedFirstIsReplaced) {
  EXPECT_TRUE(mayReplace("", Self, /*HasId=*/false));
  EXPECT_TRUE(replaces("other", 9, 1, "exit", 4999));
  EXPECT_FALSE(replaces("box", 9, 1, "exit", 5001));
  EXPECT_FALSE(replaces("box2", 9, 1, "checkpoint", 10));
  // This process before an exec, and an earlier holder of its id.
  EXPECT_FALSE(replaces("box", 81, 7, "exec", 10));
  EXPECT_TRUE(replaces("box", 81, 6, "checkpoint", 10));
  const int Alive = getppid();
  EXPECT_FALSE(replaces("box", Alive, birthOf(Alive), "checkpoint", 10));
  EXPECT_TRUE(replaces("box", Alive, birthOf(Alive) + 1, "checkpoint", 10));
}

TEST_F(DumpPaths, ANameWithTheIdReplacesOnlyThisProcessesDump) {
  EXPECT_FALSE(replaces("box", 81, 6, "exit", 10, /*HasId=*/true));
  EXPECT_TRUE(mayReplace(R"({"format":"dwell"}{"pid":81,"started_ns":6000})",
                         Self, /*HasId=*/true));
}

} // namespace
} // namespace dwell
