// --dwell-for-program, and what implies it.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

class ForProgram : public testing::Test {
protected:
  ForProgram() {
    Here.write("part.c", "#include <unistd.h>\n"
                         "int part(void) { return getpid() < 0; }\n");
    Here.write("main.c", R"(int part(void);
      int main(void) {
        for (int i = 0; i < 200000; ++i) if (part()) return 1;
      })");
  }

  void expectCounted(const std::string &Build) {
    SCOPED_TRACE(Build);
    Here.run("rm -f *.dwell\n" + Build + " -o app\nLD_LIBRARY_PATH=. ./app");
    EXPECT_EQ(Here.profile().callsAt("/main/part"), 200000);
  }

  Sandbox Here;
};

TEST_F(ForProgram, MakesFewerInstructionsThatEveryLinkerTakes) {
  Here.run("dwell-cc -O2 -fPIE -c part.c -o general.o\n"
           "dwell-cc -O2 --dwell-for-program -c part.c main.c");
  auto InstructionsOf = [&](const std::string &Object) {
    return std::stoi(Here.run("objdump --no-show-raw-insn --disassemble=part " +
                              Object + " | grep -c '^ *[0-9a-f]*:'")
                         .Out);
  };
  EXPECT_LT(InstructionsOf("part.o"), InstructionsOf("general.o"));
  for (const char *Flags :
       {"-fuse-ld=bfd", "-fuse-ld=gold", "-fuse-ld=lld", "-static", "-no-pie"})
    expectCounted(std::string("dwell-cc main.o part.o ") + Flags);
  expectCounted("dwell-cc main.o general.o");
}

TEST_F(ForProgram, InASharedLibraryIsALinkErrorThatNamesTheCause) {
  const Finished Link = Here.attempt(
      "dwell-cc -O2 --dwell-for-program -fPIC -shared part.c -o libpart.so");
  EXPECT_NE(Link.Status, 0);
  EXPECT_CONTAINS(Link.Err, "for_program_needs_a_program");
}

TEST_F(ForProgram, IsImpliedForObjectsThatNoLibraryCouldHold) {
  Here.write("state.c", "int state[9]; int get(int i) { return state[i]; }");
  auto IsImplied = [&](const std::string &Compile) {
    Here.run(Compile + " -O2 -c -o unit.o");
    return Here.attempt("nm unit.o | grep for_program").Status == 0;
  };
  EXPECT_TRUE(IsImplied("dwell-cc -fPIE main.c"));
  EXPECT_FALSE(IsImplied("dwell-cc -fPIC main.c"));
  EXPECT_FALSE(IsImplied("clang $(dwell config --cflags) -fPIE main.c"));
  for (const std::string Flags : {" -fPIE state.c", " -fno-pic state.c"}) {
    EXPECT_TRUE(IsImplied("dwell-cc" + Flags)) << Flags;
    Here.run("clang -O2 -c -o plain.o" + Flags);
    EXPECT_NE(Here.attempt("clang -shared plain.o -o lib.so").Status, 0);
  }
  EXPECT_FALSE(IsImplied("dwell-cc -fPIC state.c"));
  EXPECT_FALSE(IsImplied("dwell-cc -fPIE -fvisibility=hidden state.c"));
}

TEST_F(ForProgram, LeavesOtherCodeForAPieFitForALibrary) {
  Here.run("dwell-cc -O2 -fPIE -c part.c main.c\n"
           "dwell-cc -shared part.o -o libpart.so");
  expectCounted("dwell-cc main.o -L. -lpart");
}

TEST_F(ForProgram, WorksBesideEveryOtherCopyOfTheRuntime) {
  Here.run("dwell-cc -O2 -fPIC -c part.c");
  for (const char *Library : {"dwell-cc -shared part.o",
                              "clang -shared part.o $PREFIX/lib/libdwell.a"}) {
    Here.run(std::string(Library) + " -o libpart.so");
    expectCounted("dwell-cc -O2 main.c -L. -lpart");
  }
  expectCounted("dwell-cc -O2 main.c part.c -L$PREFIX/lib -ldwell "
                "-Wl,-rpath,$PREFIX/lib");
}

} // namespace
} // namespace dwell::test
