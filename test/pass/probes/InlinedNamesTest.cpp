#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

constexpr const char *InliningSource = R"(
extern "C++" { namespace box {
inline int size(const volatile int *Items) { return *Items; } } }
int outer(const int *Items) { return box::size(Items); })";

TEST(InlinedNames, LineTablesHoldTheSymbolAndTheFirstLine) {
  const Compiled Unit(InliningSource, "-O2");
  const std::string Entry =
      Unit.Folder
          .run("dwell-c++ -O2 -c unit.cpp; llvm-dwarfdump --verify unit.o >&2\n"
               "llvm-dwarfdump --name=size unit.o")
          .Out;
  EXPECT_CONTAINS(Entry, "_ZN3box4sizeEPVKi");
  EXPECT_CONTAINS(Entry, "DW_AT_decl_line\t(5)");
}

TEST(InlinedNames, OtherDebugInformationStaysAsItIs) {
  for (const char *Flags : {"-O2 -g", "-O2 -g0"})
    EXPECT_LACKS(Compiled(InliningSource, Flags).Module,
                 "debugInfoForProfiling");
}

} // namespace
} // namespace dwell::test
