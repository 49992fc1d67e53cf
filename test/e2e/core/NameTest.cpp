// The rows and names of functions, from the compiler to the report.

#include "test/support/Build.h"
#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

#include <random>

namespace dwell::test {
namespace {

struct FunctionNames : testing::Test {
  Sandbox Here;
};

TEST_F(FunctionNames, PluginsThatShareASymbolHaveARowEach) {
  Here.write("first.c", "void run(void) {}");
  Here.write("second.c", "void run(void) {}");
  Here.write("host.c", R"(
#include <dlfcn.h>
static void use(const char *path, int times) {
  while (times--)
    ((void (*)(void))dlsym(dlopen(path, RTLD_NOW), "run"))();
}
int main(void) { use("./first.so", 3); use("./second.so", 70); })");
  const std::string Csv = Here.run(R"(
    for name in first second; do dwell-cc -fPIC -shared $name.c -o $name.so; done
    dwell-cc host.c -o host && ./host && dwell export --format csv)")
                              .Out;
  EXPECT_CONTAINS(Csv, R"(first.c",1,function,3,)");
  EXPECT_CONTAINS(Csv, R"(second.c",1,function,70,)");
}

TEST_F(FunctionNames, TheOptimisersCopiesShareTheOriginalsRow) {
  Here.write("apply.h", R"(
    #define APART __attribute__((noinline))
    #define BODY for (int I = 0; I < Count; ++I) Value = Change(Value); return 0;
    extern volatile int Value;
    APART static int local(int (*Change)(int), int Count) { BODY }
    APART inline int shared(int (*Change)(int), int Count) { BODY }
    int global(int (*Change)(int), int Count);)");
  Here.write("other.cpp", R"(
    #include "apply.h"
    int viaPointer(int (*Change)(int)) {
      return shared(Change, 1) + global(Change, 1);
    })");
  Here.write("app.cpp", R"(
    #include "apply.h"
    volatile int Value;
    APART int global(int (*Change)(int), int Count) { BODY }
    int viaPointer(int (*Change)(int));
    static int up(int Value) { return Value / 2 + 1; }
    static int down(int Value) { return Value / 4 - 3; }
    #define BOTH(F) F(up, 2000 * N), F(down, 2000 * N)
    int main(int N, char **) {
      for (int Round = 0; Round < 4000; ++Round)
        BOTH(local), BOTH(shared), BOTH(global);
      viaPointer(up);
    })");
  for (const std::string Flags : {"", "-g0", "-flto=thin -fuse-ld=lld"}) {
    SCOPED_TRACE(Flags);
    Here.run("rm -f *.dwell; dwell-c++ -O2 app.cpp other.cpp -o app " + Flags +
             "; ./app");
    // Each version has its own idea of when a copy is worth making.
    if (build::LLVMVersion == 19) {
      EXPECT_CONTAINS(Here.run("llvm-nm app").Out, ".specialized.");
    }
    const Profile Run = Here.profile();
    EXPECT_EQ(Run.function("local").Calls, 8000);
    EXPECT_EQ(Run.function("shared").Calls, 8001);
    EXPECT_EQ(Run.function("global").Calls, 8001);
    EXPECT_LACKS(Here.run("dwell report --inside --top 0").Out, "specialized");
  }
}

// An object's list of sites makes each name of pieces of earlier ones.
TEST_F(FunctionNames, ComeThroughWholeHoweverTheyOverlap) {
  std::mt19937 Random(3);
  std::vector<std::string> Names = {"main"};
  std::vector<std::string> Records;
  std::string Source = "int main(void) {}\n", File;
  for (int I = 0; I < 400; ++I) {
    std::string Name = "n";
    for (unsigned Pieces = Random() % 8; Pieces; --Pieces) {
      const std::string &Old = Names[Random() % Names.size()];
      const size_t Start = Random() % Old.size();
      Name += Random() % 3 ? Old.substr(Start, Random() % 200)
                           : std::to_string(Random());
    }
    Names.push_back(Name += "_" + std::to_string(I));
    if (File.empty() || Random() % 2)
      File = "\"/in/" + Name.substr(0, 9) + ".c\"";
    const std::string Line = std::to_string(1 + Random() % (1 << I % 24));
    Source.append("#line " + Line).append(" " + File);
    Source.append("\nvoid " + Name).append("(void) {}\n");
    Records.push_back((R"("symbol":")" + Name)
                          .append(R"(","file":)" + File)
                          .append(R"(,"line":)" + Line)
                          .append(","));
  }
  Here.write("app.c", Source);
  const std::string Dump =
      Here.run("dwell-cc app.c -o app && ./app && cat *.dwell").Out;
  for (const std::string &Record : Records)
    ASSERT_NE(Dump.find(Record), std::string::npos) << Record;
}

TEST_F(FunctionNames, ANameFromAReportWorksInRulesAndCommands) {
  Here.write("app.cpp", R"(
namespace app {
inline namespace lib_abi_v2 { template <class T> void cooperator(T) {} }
template <class T> struct Box {
  virtual ~Box() {}
  operator bool() const { return true; }
  template <class U> void operator<<(U) {}
};
void work() { auto walk = [](auto &self, int n) -> void { if (n) self(self, n - 1); }; walk(walk, 2); }
}
int main() {
  auto *box = new app::Box<int>;
  if (*box) *box << 1;
  delete box;
  app::cooperator(1);
  app::work();
})");
  const std::vector<std::string> Names = {
      "app::cooperator<...>", "app::Box<...>::~Box (deleting)",
      "app::Box<...>::operator bool", "app::Box<...>::operator<<<...>",
      "app::work::$_0::operator()<...>"};
  const std::string Before =
      Here.run("dwell-c++ -std=c++17 app.cpp -o app && dwell run ./app").Err;
  std::string Skips;
  for (const std::string &Name : Names) {
    EXPECT_CONTAINS(Before, Name + "  app.cpp");
    EXPECT_CONTAINS(Here.run("dwell callers '" + Name + "'").Out,
                    "is called by");
    Skips += " --dwell-skip='" + Name + "'";
  }
  // Advice on probe cost spells a name with its inline namespaces.
  EXPECT_CONTAINS(
      Here.run("dwell report --match app::lib_abi_v2::cooperator").Out,
      Names[0]);
  const std::string After = Here.run("dwell-c++ -std=c++17 app.cpp -o app" +
                                     Skips + " && dwell run ./app")
                                .Err;
  EXPECT_CONTAINS(After, "  4 calls");
  EXPECT_CONTAINS(After, "app::Box<...>::~Box  app.cpp");
}

} // namespace
} // namespace dwell::test
