// dwell-clang-scan-deps, which CMake runs on C++20 sources when the compiler is
// dwell-c++. clang-scan-deps reads a compiler's command and never runs it, so
// this gives it clang's command in place of the wrapper's.

#include "cli/wrapper/Clang.h"
#include "cli/wrapper/Request.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dwell;

namespace {

/// Returns only on failure.
Error scan(ArrayRef<const char *> Arguments) {
  const auto *Dashes =
      find_if(Arguments, [](StringRef Word) { return Word == "--"; });
  const ArrayRef<const char *> Compile(
      Dashes == Arguments.end() ? Dashes : Dashes + 1, Arguments.end());
  const StringRef Name = Compile.empty() ? "" : sys::path::filename(Compile[0]);
  const Clang Scanner(Toolchain::tool("clang-scan-deps"));
  if (Name != "dwell-cc" && Name != "dwell-c++")
    return Scanner.become({Arguments.begin(), Arguments.end()});

  Expected<Request> Asked = parseRequest(Compile);
  if (!Asked)
    return Asked.takeError();
  Flags Command(Arguments.begin(), Compile.begin());
  Command.push_back(
      Toolchain::compiler(Name == "dwell-cc" ? Language::C : Language::Cxx));
  Command.push_back(Toolchain::ofThisProgram().headerFlag());
  append_range(Command, Asked->ClangArguments);
  return Scanner.become(Command);
}

} // namespace

int main(int Argc, char **Argv) {
  errs() << "dwell-clang-scan-deps: " + toString(scan({Argv + 1, Argv + Argc}))
         << '\n';
  return 2;
}
