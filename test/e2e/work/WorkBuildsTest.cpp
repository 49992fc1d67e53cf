// Work in programs that are built, linked or loaded in other ways.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

constexpr char Loop[] =
    "#define LOOP(n) for (volatile long i = 0; i < (n); ++i)\n"
    "#define APART __attribute__((noinline))\n";

TEST(WorkBuilds, FilesOfEveryLevelLinkTogether) {
  Sandbox Folder;
  Folder.write("top.c", Loop + std::string(R"(
    void counted(void), usual(void);
    APART void leaf(void) { LOOP(1000); }
    APART void top(void) { LOOP(1000); counted(); usual(); LOOP(1000); }
    int main(void) { leaf(); top(); })"));
  Folder.write("other.c",
               "void leaf(void); void NAME(void) { leaf(); leaf(); }");
  Folder.run(R"(
    dwell-cc -O2 -c other.c -DNAME=counted --dwell-count=functions -o counted.o
    dwell-cc -O2 -c other.c -DNAME=usual -o usual.o
    dwell-cc -O2 --dwell-count=work top.c counted.o usual.o -o app
    ./app)");
  const Profile Run = Folder.profile();
  const int64_t Leaf = Run.workAt("main/leaf");
  EXPECT_EQ(Run.function("leaf").Work, 5 * Leaf);
  EXPECT_EQ(Run.workAt("usual/leaf"), 2 * Leaf);
  EXPECT_NEAR(Run.function("top").Work, 2 * Leaf, 50);
  EXPECT_EQ(Run.function("usual").Work, 0);
}

TEST(WorkBuilds, ALibraryThatIsRebuiltAndOpenedAgainCountsByItsNewCode) {
  Sandbox Folder;
  Folder.write("plugin.c", Loop + std::string(R"(
    APART void tick(void) { __asm__ volatile(""); }
    void run(void) { LOOP(100) tick(); MORE })"));
  Folder.write("app.c", R"(
    #include <dlfcn.h>
    int main(int count, char **names) {
      while (*++names) {
        void *library = dlopen(*names, RTLD_NOW);
        ((void (*)(void))dlsym(library, "run"))();
        dlclose(library);
      }
    })");
  Folder.run(R"(
    shared='dwell-cc -O2 --dwell-count=work -fPIC -shared plugin.c'
    $shared -DMORE= -o old.so
    $shared '-DMORE=LOOP(9) { if (i % 3) tick(); LOOP(5) tick(); }' -o new.so
    dwell-cc -O2 app.c -o app
    DWELL_OUT=old ./app ./old.so
    DWELL_OUT=new ./app ./new.so
    ./app ./old.so ./new.so ./old.so)");
  auto WorkIn = [&](const std::string &Dump) {
    return Profile::parse(Folder.run("dwell export --format json " + Dump).Out)
        .function("run")
        .Work;
  };
  EXPECT_GT(WorkIn("new"), WorkIn("old"));
  EXPECT_EQ(Folder.profile().function("run").Work,
            2 * WorkIn("old") + WorkIn("new"));
}

TEST(WorkBuilds, SanitizersLinkTimeOptimisationAndStaticLinksChangeNoCount) {
  for (const std::string Flags : {"-fsanitize=address", "-fsanitize=thread",
                                  "-flto", "-static", "-fPIC -g"}) {
    Sandbox Folder;
    Folder.run(R"(dwell-cc -O2 -I"$SOURCE" --dwell-count=work -o app \
                  "$SOURCE/test/e2e/programs/work/Events.c" )" +
               Flags + "\nsetarch -R ./app threads");
    EXPECT_EQ(Folder.profile().sourceLine("after").Calls, 200 * 7000) << Flags;
  }
}

TEST(WorkBuilds, HandlersThatJumpToOneAnotherKeepABoundedStack) {
  Sandbox Folder;
  Folder.write("app.c", R"(
    static long (*volatile next)(long);
    __attribute__((noinline)) static long step(long left) {
      if (!left) return 0;
      return next(left - 1); // [jump]
    }
    int main(void) { next = step; return (int)step(5000000); })");
  Folder.run("dwell-cc -O2 --dwell-count=work app.c -o app; ./app");
  EXPECT_EQ(Folder.profile().sourceLine("jump").Calls, 5000000);
}

/// One function of 200 branches is reached by 1,000 paths.
TEST(WorkBuilds, PastTheLimitEachFunctionsWorkStaysExact) {
  Sandbox Folder;
  Folder.write("app.cpp", Loop + std::string(R"(
    #define TEN(x) x x x x x x x x x x
    volatile unsigned dice = 1, sink;
    APART void large() { TEN(TEN(if ((dice = dice * 69069 + 1) >> 31) sink = 1;
                                 if (dice % 3) sink = 2;)) }
    template <int Depth, int Way> APART void path() {
      if constexpr (Depth == 0) large();
      else { path<Depth - 1, 0>(); path<Depth - 1, 1>(); }
      sink = 0;
    }
    int main() { path<10, 0>(); })"));
  Folder.run(R"(dwell-c++ -std=c++17 -O1 --dwell-count=work app.cpp -o app
                DWELL_OUT=whole ./app; DWELL_MAX_CONTEXTS=5000 ./app)");
  const Profile Whole = Profile::parse(
                    Folder.run("dwell export --format json whole").Out),
                Limited = Folder.profile();
  EXPECT_EQ(Whole.Warnings, "");
  EXPECT_CONTAINS(Limited.Warnings, "no room to count work");
  EXPECT_LACKS(Limited.Warnings, "reached DWELL_MAX_CONTEXTS");
  EXPECT_GT(Limited.workAt("/(other paths)/large"), 0);
  for (const Row &Each : Whole.Functions)
    if (Each.Work) {
      EXPECT_EQ(Limited.function(Each.Name).Work, Each.Work) << Each.Name;
    }
}

} // namespace
} // namespace dwell::test
