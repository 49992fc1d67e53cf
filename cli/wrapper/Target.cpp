#include "cli/wrapper/Target.h"

#include "llvm/ADT/STLExtras.h"

#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

#ifdef __aarch64__
constexpr bool RunsOnX86 = false;
#else
constexpr bool RunsOnX86 = true;
#endif

bool mayChooseTarget(const Request &Asked) {
  return Asked.has({"-m16", "-m32", "-mx32", "-miamcu", "-target"}) ||
         any_of(Asked.ClangArguments, [](StringRef Word) {
           return Word.consume_front("--target=") ||
                  Word.consume_front("--config");
         });
}

Target classify(StringRef Triple) {
  const StringRef Machine = Triple.split('-').first;
  const bool IsX86 = Machine == "x86_64" || Machine == "amd64";
  if ((!IsX86 && Machine != "aarch64" && Machine != "arm64") ||
      !Triple.contains("-linux") || Triple.consume_back("x32") ||
      Triple.consume_back("ilp32"))
    return Target::Unsupported;
  return IsX86 == RunsOnX86 ? Target::Native : Target::Cross;
}

} // namespace

Expected<Target> targetOf(const Clang &Compiler, const Request &Asked) {
  if (!mayChooseTarget(Asked))
    return Target::Native;
  Flags Query = Asked.ClangArguments;
  Query.insert(Query.begin(), "-print-effective-triple");
  Expected<Clang::Finished> Done =
      Compiler.run(Query, {STDOUT_FILENO, STDERR_FILENO});
  if (!Done)
    return Done.takeError();
  // Warnings come first. After an error, the real run fails in the same way.
  const StringRef Lines = StringRef(Done->Output).rtrim();
  return classify(Lines.substr(Lines.rfind('\n') + 1));
}

} // namespace dwell
