#include "cli/support/DemangledSize.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Demangle/ItaniumDemangle.h"
#include "llvm/Support/Allocator.h"

#include <type_traits>

using namespace llvm;
using itanium_demangle::Node;
using itanium_demangle::NodeArray;

namespace dwell {
namespace {

constexpr size_t AlwaysSafeBytes = 64;
/// The demangler recurses, once a byte at worst.
constexpr size_t MaxSymbolBytes = 8192;
constexpr double MaxPrintedNodes = 100000;

/// The demangler's allocator, which sees each node made from its children and
/// so can tell how many nodes printing it would visit.
class Scales {
public:
  template <typename Made, typename... Parts> Made *makeNode(Parts &&...From) {
    const double Weight = (1.0 + ... + weightOf(From));
    auto *Result =
        new (Memory.Allocate<Made>()) Made(std::forward<Parts>(From)...);
    Weights[Result] = Weight;
    Heaviest = std::max(Heaviest, Weight);
    return Result;
  }
  void *allocateNodeArray(size_t Size) { return Memory.Allocate<Node *>(Size); }
  void reset() {}

  double Heaviest = 0;

private:
  template <typename Part> double weightOf(const Part &P) const {
    double Weight = 0;
    if constexpr (std::is_convertible_v<Part, const Node *>)
      Weight = Weights.lookup(P);
    else if constexpr (std::is_same_v<Part, NodeArray>)
      for (const Node *Element : P)
        Weight += Weights.lookup(Element);
    return Weight;
  }

  BumpPtrAllocator Memory;
  DenseMap<const Node *, double> Weights;
};

} // namespace

bool isSafeToDemangle(StringRef Symbol) {
  if (Symbol.size() <= AlwaysSafeBytes)
    return true;
  if (Symbol.size() > MaxSymbolBytes)
    return false;
  itanium_demangle::ManglingParser<Scales> Parser(Symbol.begin(), Symbol.end());
  Parser.parse();
  return Parser.ASTAllocator.Heaviest <= MaxPrintedNodes;
}

} // namespace dwell
