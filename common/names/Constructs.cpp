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
  // The number tells it from a type such as `void (task const&)`.
  if (!Name.consume_back(")") || Name.empty() || !isDigit(Name.back()))
    return StringRef::npos;
  Name = Name.rtrim("0123456789");
  for (const Spelling &Kind : KindSpellings)
    if (Name.consume_back((" (" + Kind.InName + " ").str()))
      return Name.size();
  return StringRef::npos;
}

} // namespace dwell
