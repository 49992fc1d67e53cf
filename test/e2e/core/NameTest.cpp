// The rows and names of functions, from the compiler to the report.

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

// An object's list of sites makes each name of pieces of earlier ones.
TEST_F(FunctionNames, ComeThroughWholeHoweverTheyOverlap) {
  std::mt19937 Random(3);
  std::vector<std::string> Names = {"main"};
  std::string Source = "int main(void) {}\n";
  for (int I = 0; I < 400; ++I) {
    std::string Name = "n";
    for (unsigned Pieces = Random() % 8; Pieces; --Pieces) {
      const std::string &Old = Names[Random() % Names.size()];
      const size_t Start = Random() % Old.size();
      Name += Random() % 3 ? Old.substr(Start, Random() % 200)
                           : std::to_string(Random());
    }
    Names.push_back(Name += "_" + std::to_string(I));
    Source += "#line 1 \"/in/" + Name.substr(0, 9) + ".c\"\nvoid " + Name +
              "(void) {}\n";
  }
  Here.write("app.c", Source);
  const std::string Dump =
      Here.run("dwell-cc app.c -o app && ./app && cat *.dwell").Out;
  for (size_t I = 1; I < Names.size(); ++I)
    ASSERT_NE(Dump.find(R"("symbol":")" + Names[I] + R"(","file":"/in/)" +
                        Names[I].substr(0, 9) + R"(.c")"),
              std::string::npos)
        << Names[I];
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
