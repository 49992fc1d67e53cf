// What the runtime's machine code may and may not hold.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

// Each is called only where libc is safe to call: never on the helper thread,
// and from a probe only with the vector registers saved. A compiler's own call
// of memcpy would be neither.
TEST(Archive, NeedsOnlyTheseOfLibc) {
  const Finished Run = Sandbox().run(R"(
    ld -r --whole-archive "$PREFIX/lib/libdwell.a" -o whole.o
    nm -u whole.o | awk '$2 != "_GLOBAL_OFFSET_TABLE_" { print $1, $2 }' | LC_ALL=C sort)");
  EXPECT_EQ(Run.Out, "U __cxa_atexit\n"
                     "U __errno_location\n"
                     "U __libc_single_threaded\n"
                     "U __libc_stack_end\n"
                     "U at_quick_exit\n"
                     "U dl_iterate_phdr\n"
                     "U environ\n"
                     "U getauxval\n"
                     "U program_invocation_name\n"
                     "U program_invocation_short_name\n"
                     "U pthread_atfork\n"
                     "U pthread_key_create\n"
                     "U pthread_self\n"
                     "U pthread_setspecific\n"
                     "U sigaction\n"
                     "U strerrordesc_np\n"
                     "w __cxa_demangle\n"
                     "w _dl_find_object\n"
                     "w dlopen\n"
                     "w dwellLibcSigaction\n"
                     "w dwellStaticSigaction\n"
                     "w free\n"
                     "w io_uring_submit\n"
                     "w psx_action_key\n"
                     "w psx_syscall3\n"
                     "w sigaltstack\n"
                     "w syscall\n");
}

TEST(Archive, TheSharedLibraryNeedsLibcAlone) {
  EXPECT_EQ(Sandbox()
                .run(R"(readelf -d "$PREFIX/lib/libdwell.so" |
                        awk '/NEEDED/ && !/ld-linux/ { print $NF }')")
                .Out,
            "[libc.so.6]\n");
}

TEST(Archive, TouchesNoVectorRegisterAndInitialisesNothingLate) {
  const Sandbox Folder;
  Folder.run(R"(objdump -d "$PREFIX/lib/libdwell.a" > code)");
  EXPECT_NE(Folder.read("code").find("<dwellStartSlow>:"), std::string::npos);
  EXPECT_EQ(Folder.attempt("grep -E '%[xyz]mm|%st' code").Out, "");
  // A probe can come before any constructor, so all state is constant at first.
  EXPECT_EQ(Folder.attempt("grep _GLOBAL__sub_I code").Out, "");
}

TEST(Archive, KeepsAProgramsBranchProtection) {
  EXPECT_EQ(
      Sandbox()
          .run(R"(ld -r --whole-archive "$PREFIX/lib/libdwell.a" -o whole.o
                        readelf -n whole.o | grep -Ec 'feature: (IBT, SHSTK|BTI)')")
          .Out,
      "1\n");
}

TEST(Archive, MakesTheSystemCallsThatTheManualLists) {
  const Sandbox Folder;
  const std::string Made = Folder
                               .run(R"(cd "$SOURCE"
    grep -rhoE '\b(SYS|__NR)_[a-z0-9_]+' rt | sed -E 's/^(SYS|__NR)_//' | LC_ALL=C sort -u)")
                               .Out;
  const std::string Listed = Folder
                                 .run(R"(cd "$SOURCE"
    sed -n '/^## System calls/,$p' docs/sandboxes.md | grep '^|' | grep -oE '`[a-z0-9_]+`' | tr -d '`' | LC_ALL=C sort -u)")
                                 .Out;
  EXPECT_CONTAINS(Made, "timer_create\n");
  EXPECT_EQ(Made, Listed);
}

} // namespace
} // namespace dwell::test
