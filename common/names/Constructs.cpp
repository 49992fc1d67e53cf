#include "common/names/Constructs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace dwell {
namespace {

struct Spelling {
  StringLiteral InSymbol, InName;
};

/// These are in the order of ConstructKind.
constexpr Spelling KindSpellings[] = {{".omp_region.", "parallel region"},
                                      {".omp_teams.", "teams region"},
                                      {".omp_task.", "task"}};

} // namespace

std::string constructSymbol(StringRef Function, ConstructKind Kind,
                            unsigned Number) {
  return (Function + KindSpellings[static_cast<size_t>(Kind)].InSymbol +
          Twine(Number))
      .str();
}

std::string takeConstruct(std::string &Symbol) {
  for (const Spelling &Kind : KindSpellings) {
    const auto [Function, Number] = StringRef(Symbol).rsplit(Kind.InSymbol);
    if (Number.empty() || !all_of(Number, isDigit))
      continue;
    std::string Suffix = (" (" + Kind.InName + " " + Number + ")").str();
    Symbol.resize(Function.size());
    return Suffix;
  }
  return "";
}

size_t findConstruct(StringRef Name) {
  for (const Spelling &Kind : KindSpellings)
    if (const size_t At = Name.rfind((" (" + Kind.InName + " ").str());
        At != StringRef::npos)
      return At;
  return StringRef::npos;
}

} // namespace dwell
