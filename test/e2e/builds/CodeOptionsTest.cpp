// Options that change the code that clang makes, or the target that it is for.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

class CodeOptions : public testing::Test {
protected:
  CodeOptions() {
    Here.write("app.c", R"(
        #include <dwell.h>
        __attribute__((noinline)) int step(int N) { __asm__ volatile(""); return N + 1; }
        int main(void) {
          int N = 0;
          while (N < 100000)
            N = step(N);
          dwell_count("steps", N);
          return 0;
        })");
  }

  void expectCounts(const std::string &Build) {
    SCOPED_TRACE(Build);
    EXPECT_EQ(Here.run(Build + " -o app; rm -f *.dwell; ./app").Err, "");
    EXPECT_EQ(Here.profile().callsAt("/main/step"), 100'000);
  }

  Sandbox Here;
};

TEST_F(CodeOptions, EmulatedThreadStorage) {
  Here.write("own.c", "__thread int Own; int own(void) { return ++Own; }");
  const std::string Flags = " -femulated-tls app.c own.c";
  expectCounts("dwell-cc -O0" + Flags);
  expectCounts("dwell-cc -O2 -fPIC" + Flags);
  expectCounts("dwell-cc -O2 -flto=thin -fuse-ld=lld" + Flags);
  expectCounts("clang -O2 $(dwell config --cflags)" + Flags +
               " $(dwell config --libs)");
}

#ifdef __x86_64__
TEST_F(CodeOptions, IntelSyntaxWithEitherAssembler) {
  for (const std::string Flags :
       {"", "-fno-integrated-as", "-fno-integrated-as -femulated-tls -fPIC"})
    expectCounts("dwell-cc -O2 -masm=intel app.c " + Flags);
  expectCounts("dwell-cc -O2 -masm=intel -S app.c; dwell-cc app.s");
}

TEST_F(CodeOptions, TheMediumModelWithLargeArraysAndManySites) {
  Here.write("large.c", "char Large[3UL << 30];\n"
                        "char *large(void) { return Large; }");
  // The table of these functions' sites is large enough to count as an array.
  std::string Many;
  for (int I = 0; I < 3000; ++I)
    Many += "void f" + std::to_string(I) + "(void) {}\n";
  Here.write("many.c", Many);
  Here.run("dwell-cc -mcmodel=medium -c app.c many.c large.c");
  for (const std::string Linker : {"bfd", "lld"})
    expectCounts("dwell-cc -mcmodel=medium app.o many.o large.o -fuse-ld=" +
                 Linker);
}
#endif

TEST_F(CodeOptions, FilesForOtherTargetsCompileAsWithClang) {
  for (const std::string Target :
       {"--target=x86_64-linux-gnu -m32", "--target=x86_64-linux-gnu -mx32",
        "-target bpf", "--target=wasm32", "--target=x86_64-unknown-none"}) {
    Here.set("FLAGS", "-O2 -Werror -ffreestanding -c app.c " + Target);
    const Finished Done = Here.run(R"(
        dwell-cc --dwell-keep=step $FLAGS -o ours.o
        clang -DDWELL_DISABLE -I"$PREFIX/include" $FLAGS -o theirs.o
        cmp ours.o theirs.o)");
    EXPECT_EQ(Done.Err, "") << Target;
  }
}

TEST_F(CodeOptions, AProgramForAnotherTargetIsLinkedWithoutProbes) {
  const std::string Said =
      Here.run(
              "dwell-cc --target=i686-linux-gnu -Werror -ffreestanding -static "
              "-nostdlib -fuse-ld=lld -Wl,-e,main app.c -o app")
          .Err;
  EXPECT_EQ(Said, "dwell-cc: linked without probes: dwell runs only on x86-64 "
                  "and AArch64 Linux\n");
}

} // namespace
} // namespace dwell::test
