// How samples divide contexts' times. The dumps here hold their samples' names.

#include "test/cli/Fixture.h"

#include <map>

namespace dwell::test {
namespace {

/// A dump in which `main` has called one function, whose samples a test adds.
class Sampled {
public:
  explicit Sampled(const std::string &Symbol = "solve", int64_t CpuMs = 100,
                   const std::string &Site =
                       R"("kind":"function","file":"/src/app.c","line":20)") {
    Dump.record("columns", R"("names":["cpu_ns"])")
        .function("main", "/src/app.c", 30)
        .record("site", Site + R"(,"symbol":")" + Symbol + "\"")
        .thread()
        .record("rows", R"("rows":[[-1,0,1,0,0,0,0,0],[0,1,1,)" +
                            std::to_string(150 * Ms) + ",0,0,0," +
                            std::to_string(CpuMs * Ms) + "]]")
        .record("module", Program)
        .record("module", Library);
  }

  /// \p Frames are the fields of each frame, outermost first.
  Sampled &inProgram(int64_t CpuMs, const Words &Frames, int Kind = 0) {
    return add(0, CpuMs, Frames, Kind);
  }
  Sampled &inLibrary(int64_t CpuMs, const Words &Frames, int Kind = 0) {
    return add(1, CpuMs, Frames, Kind);
  }

  Profile profile(bool ShowsInside = true) const {
    Choices Chosen;
    Chosen.UsesSamples = true;
    Chosen.ShowsInside = ShowsInside;
    return profileOf(Dump, Chosen);
  }

  /// The milliseconds of CPU time in each context below `main` that has any.
  std::map<std::string, uint64_t> rows() const {
    const Profile P = profile();
    std::map<std::string, uint64_t> All;
    std::vector<std::string> Paths;
    for (const Context &C : P.Contexts) {
      Paths.push_back(C.Parent == NoIndex ? ""
                                          : Paths[C.Parent] + "/" +
                                                P.Functions[C.Function].Name);
      if (const uint64_t Whole = (C.Self[metric::Cpu] + Ms / 2) / Ms)
        All[Paths.back()] += Whole;
    }
    return All;
  }

private:
  Sampled &add(int In, int64_t CpuMs, const Words &Frames, int Kind) {
    const std::string Address = std::to_string(++NumPlaces);
    Dump.record("samples", R"("samples":[[1,)" + std::to_string(In) + "," +
                               Address + "," + std::to_string(Kind) + "," +
                               std::to_string(CpuMs) + "," +
                               std::to_string(CpuMs * Ms) + "]]");
    int Caller = -1;
    for (const std::string &Fields : Frames) {
      Dump.record("frame", Fields + R"(,"caller":)" + std::to_string(Caller));
      Caller = NumFrames++;
    }
    if (!Frames.empty())
      Dump.record("names", (In ? Library : Program) + R"(,"names":[[)" +
                               Address + "," + std::to_string(Caller) + "]]");
    return *this;
  }

  const std::string Program =
      R"("path":"/srv/app","build_id":"aa","program":true)";
  const std::string Library = R"("path":"/lib/libz.so","build_id":"bb")";
  DumpText Dump;
  int NumPlaces = 0, NumFrames = 0;
};

std::string at(const std::string &Symbol, int Line = 0,
               const std::string &File = "/src/app.c") {
  return R"("symbol":")" + Symbol +
         (Line ? R"(","file":")" + File + R"(","line":)" + std::to_string(Line)
               : "\"");
}

using Rows = std::map<std::string, uint64_t>;

TEST(Inside, SamplesDivideCpuTimeAndLeaveWaitsAndSumsAlone) {
  Sampled Run;
  Run.inProgram(5, {at("solve", 21)})
      .inProgram(25, {at("solve", 22), at("mix", 5), at("rotate", 2)})
      .inLibrary(10, {at("deflate")})
      .inLibrary(10, {at("deflate")}, /*Kind=*/2);
  EXPECT_EQ(Run.rows(), (Rows{{"/solve", 10},
                              {"/solve/mix/rotate", 50},
                              {"/solve/deflate", 20},
                              {"/solve/deflate/[kernel]", 20}}));
  const Profile P = Run.profile();
  EXPECT_EQ(functionNamed(P, "solve").Self[metric::Wait], 50U * Ms);
  EXPECT_EQ(functionNamed(P, "solve").Inclusive[metric::Wall], 150U * Ms);
  EXPECT_EQ(P.Total[metric::Cpu], 100U * Ms);
  EXPECT_EQ(P.Total[metric::Calls], 2U);
  EXPECT_STREQ(functionNamed(P, "mix").kindName(), "inlined");
  EXPECT_STREQ(functionNamed(P, "deflate").kindName(), "library");
  EXPECT_EQ(functionNamed(P, "deflate").Module, "/lib/libz.so");
  EXPECT_TRUE(functionNamed(P, "deflate").SelfIsRough);
  EXPECT_FALSE(functionNamed(P, "rotate").SelfIsRough);
  EXPECT_EQ(Run.profile(false).Contexts.size(), 2U);
}

TEST(Inside, RoundingLeavesNothingBehind) {
  const Profile P = Sampled()
                        .inLibrary(30, {at("a")})
                        .inLibrary(30, {at("b")})
                        .inLibrary(30, {at("c")})
                        .profile();
  EXPECT_EQ(functionNamed(P, "solve").Self[metric::Cpu], 0U);
}

TEST(Inside, AFewSamplesDoNotStandForTimeThatWasNotSampled) {
  EXPECT_EQ(Sampled().inLibrary(4, {at("deflate")}).rows(),
            (Rows{{"/solve", 88}, {"/solve/deflate", 12}}));
}

TEST(Inside, AFunctionIsNeverARowInsideItself) {
  const Rows Own = {{"/ns::Box::Box()", 100}};
  // Its address has the name of another alias of the constructor.
  EXPECT_EQ(Sampled("_ZN2ns3BoxC1Ev")
                .inProgram(100, {at("_ZN2ns3BoxC2Ev", 21)})
                .rows(),
            Own);
  // It is kept and inlined, and the line tables give only its short name.
  EXPECT_EQ(Sampled("_ZN2ns3BoxC1Ev")
                .inProgram(100, {at("main", 31), at("Box", 21)})
                .rows(),
            Own);
  EXPECT_EQ(Sampled().inProgram(100, {at("solve.llvm.123", 21)}).rows(),
            (Rows{{"/solve", 100}}));
  EXPECT_EQ(Sampled("read", 100, R"("kind":"external")")
                .inLibrary(100, {at("read")}, 1)
                .rows(),
            (Rows{{"/read/[kernel]", 100}}));
}

TEST(Inside, AProfiledFunctionOrAProbeIsNoLibrary) {
  EXPECT_EQ(Sampled()
                .inProgram(50, {at("main", 31), at("helper", 3)})
                .inLibrary(50, {at("deflate")})
                .inProgram(900, {at("__dwell_start")})
                .rows(),
            (Rows{{"/solve", 50}, {"/solve/deflate", 50}}));
}

TEST(Inside, CodeWithoutANameKeepsItsModule) {
  EXPECT_EQ(Sampled()
                .inProgram(10, {})
                .inLibrary(20, {})
                .inLibrary(70, {R"("start":4384)"})
                .rows(),
            (Rows{{"/solve", 10},
                  {"/solve/[libz.so]", 20},
                  {"/solve/libz.so+0x1120", 70}}));
}

TEST(Inside, ShortNamesFromTwoFilesAreTwoRows) {
  const Profile P =
      Sampled()
          .inProgram(50, {at("solve", 21), at("size", 5, "/src/list.h")})
          .inProgram(50, {at("solve", 21), at("size", 5, "/src/map.h")})
          .profile();
  EXPECT_EQ(P.Contexts.size(), 4U);
}

TEST(Inside, ALineIncludesWhatWasInlinedOnItOnce) {
  const Profile P = Sampled()
                        .inProgram(10, {at("solve", 22)})
                        .inProgram(30, {at("solve", 22), at("mix", 5),
                                        at("mix", 5), at("mix", 6)})
                        .profile(false);
  std::map<unsigned, std::pair<uint64_t, uint64_t>> Lines;
  for (const SampledLine &L : P.SampledLines) {
    EXPECT_EQ(P.Functions[L.Host].Name, "solve");
    Lines[L.Line] = {L.Self[metric::Cpu] / Ms, L.Inclusive[metric::Cpu] / Ms};
  }
  // They are parts of the function's own CPU time.
  EXPECT_EQ(functionNamed(P, "solve").Self[metric::Cpu], 100 * Ms);
  EXPECT_EQ(Lines,
            (decltype(Lines){{5, {0, 75}}, {6, {75, 75}}, {22, {25, 100}}}));
}

} // namespace
} // namespace dwell::test
