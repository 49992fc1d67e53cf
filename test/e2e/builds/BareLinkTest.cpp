// Links that leave out the standard libraries or start files.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

class BareLink : public testing::Test {
protected:
  BareLink() {
    Here.write("stub.c", R"(
        void _start(void) {
        #ifdef __x86_64__
          __asm__ volatile("syscall" :: "a"(60), "D"(7));
        #else
          __asm__ volatile("mov x0, 7; mov x8, 93; svc 0");
        #endif
        })");
    Here.write("app.cpp", R"(
        void (*volatile Step)() = [] {};
        int main() { Step(); })");
  }

  Sandbox Here;
};

TEST_F(BareLink, AProgramWithoutLibcIsLinkedWithoutProbes) {
  for (const std::string Flags :
       {"-nostdlib -static", "-nostdlib", "-nostartfiles -static",
        "-nostartfiles -nodefaultlibs", "-nostdlib -static -lc"}) {
    EXPECT_CONTAINS(Here.run("dwell-cc -Werror stub.c " + Flags).Err,
                    "dwell-cc: linked without probes: dwell needs a running "
                    "libc, which -no");
    EXPECT_EQ(Here.attempt("./a.out").Status, 7) << Flags;
  }
}

TEST_F(BareLink, AnObjectWithProbesIsRefusedWithTheCure) {
  for (const std::string Linker : {"bfd", "lld"}) {
    const Finished Done = Here.attempt(
        "dwell-cc -c stub.c; dwell-cc -nostdlib -static stub.o -fuse-ld=" +
        Linker);
    EXPECT_EQ(Done.Status, 2);
    EXPECT_CONTAINS(Done.Err, "dwell-cc: an object has probes, but dwell needs "
                              "a running libc, which -nostdlib leaves out");
    EXPECT_LACKS(Done.Err, "undefined");
  }
}

TEST_F(BareLink, OtherFailuresAreTheLinkers) {
  const Finished Done = Here.attempt("dwell-cc -nostdlib stub.c -lmissing");
  EXPECT_EQ(Done.Status, 1);
  EXPECT_CONTAINS(Done.Err, "-lmissing");
  EXPECT_LACKS(Done.Err, "probes");
}

TEST_F(BareLink, AProgramThatNamesLibcItselfIsProfiled) {
  for (const std::string Flags :
       {"-nodefaultlibs -Wl,-lc", "-nolibc $(clang -print-file-name=libc.so)",
        "-nodefaultlibs -static -Wl,--start-group -lc -lgcc -lgcc_eh "
        "-Wl,--end-group"}) {
    EXPECT_EQ(
        Here.run("dwell-c++ app.cpp " + Flags + "; rm -f *.dwell; ./a.out").Err,
        "");
    EXPECT_EQ(Here.profile().calls("main"), 1) << Flags;
  }
}

TEST_F(BareLink, AProgramWithItsOwnStartIsProfiled) {
  Here.write("start.c", R"(
      #include <unistd.h>
      #ifdef __x86_64__
      __attribute__((force_align_arg_pointer))
      #endif
      void _start(void) { _exit(0); })");
  EXPECT_EQ(Here.run("dwell-cc -nostartfiles start.c; ./a.out").Err, "");
  EXPECT_EQ(Here.profile().calls("_start"), 1);
}

} // namespace
} // namespace dwell::test
