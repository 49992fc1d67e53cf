#include "cli/analysis/UserLines.h"

#include "cli/analysis/SystemHeaders.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// The lines that may have called a context. The Work of each holds its calls.
using CallerLines = SmallVector<UserLineWork, 1>;

class LineFinder {
public:
  explicit LineFinder(const Profile &P) : P(P) {
    for (const Function &F : P.Functions)
      IsForeign.push_back(F.isExternal() || isSystemHeader(F.File));
    for (const Context &C : P.Contexts) {
      const bool IsInside =
          P.Functions[C.Function].isInside() && C.Parent != NoIndex;
      Owners.push_back(IsInside ? Owners[C.Parent] : Owners.size());
    }
  }

  std::vector<UserLineWork> find() && {
    std::vector<uint64_t> Unplaced(P.Contexts.size());
    for (uint32_t I = 0; I != P.Contexts.size(); ++I)
      Unplaced[Owners[I]] += P.Contexts[I].Self[metric::Work];
    DenseMap<uint64_t, const Frame *> UserLines;
    for (const LineWork &Each : P.WorkByLine) {
      const auto [Known, IsNew] = UserLines.try_emplace(Each.Frame);
      if (IsNew)
        Known->second = userLineOf(P, Each);
      const Frame *Own = Known->second;
      if (Each.Calls != 0 && Each.Frame != NoIndex)
        CallSites[Each.Context].push_back({&Each, Own});
      const uint64_t Work = std::min(Each.Work, Unplaced[Each.Context]);
      if (Own && Work != 0) {
        Found.push_back(onLine(Each.Context, *Own, Work));
        Unplaced[Each.Context] -= Work;
      }
    }
    for (uint32_t I = 0; I != P.Contexts.size(); ++I) {
      if (IsForeign[P.Contexts[I].Function]) {
        CallerLines Lines = findCallers(I);
        CallersOf[I] = std::move(Lines);
      }
      if (Unplaced[I] != 0)
        divide(I, Unplaced[I]);
    }
    return std::move(Found);
  }

private:
  struct CallSite {
    const LineWork *Counted;
    /// It is null in code that is wholly a system header's.
    const Frame *UserLine;
  };

  static UserLineWork onLine(uint32_t Host, const Frame &At, uint64_t Work) {
    return {Host, Host, At.Symbol, At.File, At.Line, false, Work};
  }

  UserLineWork startOf(uint32_t Host) const {
    const Function &F = P.Functions[P.Contexts[Host].Function];
    return {Host, Host, F.Symbol, F.File, F.Line, true, 1};
  }

  /// A dump has the number of calls that each line made, but not their callees.
  /// Two signs mark the line that called a function of a system header: it made
  /// as many calls as that got, and it did so from code of the same header.
  std::vector<CallSite> likeliestSites(uint32_t Caller,
                                       const Context &Callee) const {
    // Each callee looks at every site, so that search is bounded.
    constexpr size_t MostSites = 4096;
    const auto Sites = CallSites.find(Caller);
    if (Sites == CallSites.end() || Sites->second.size() > MostSites)
      return {};
    std::vector<CallSite> Best;
    int MostSigns = 0;
    for (const CallSite &Each : Sites->second) {
      const int Signs = int{Each.Counted->Calls == Callee.calls()} +
                        int{P.Places->frames()[Each.Counted->Frame].File ==
                            P.Functions[Callee.Function].File};
      if (Signs > MostSigns)
        Best.clear();
      MostSigns = std::max(MostSigns, Signs);
      if (Signs == MostSigns)
        Best.push_back(Each);
    }
    return Best;
  }

  CallerLines findCallers(uint32_t Index) const {
    constexpr size_t MostCallers = 3;
    const Context &Callee = P.Contexts[Index];
    if (Callee.Parent == NoIndex)
      return {};
    const uint32_t Caller = Owners[Callee.Parent];
    const auto Unknown = [&] {
      return IsForeign[P.Contexts[Caller].Function]
                 ? CallersOf.lookup(Caller)
                 : CallerLines{startOf(Caller)};
    };
    CallerLines Lines;
    for (const CallSite &Each : likeliestSites(Caller, Callee)) {
      if (!Each.UserLine)
        return Unknown();
      const Frame &At = *Each.UserLine;
      UserLineWork *Same = find_if(Lines, [&](const UserLineWork &Other) {
        return Other.Line == At.Line && Other.File == At.File;
      });
      if (Same != Lines.end())
        Same->Work += Each.Counted->Calls;
      else if (Lines.size() == MostCallers)
        return Unknown();
      else
        Lines.push_back(onLine(Caller, At, Each.Counted->Calls));
    }
    for (UserLineWork &Each : Lines)
      Each.IsGuess = Lines.size() > 1;
    return Lines.empty() ? Unknown() : Lines;
  }

  /// Gives \p Work to the callers of a context in proportion to their calls.
  void divide(uint32_t Index, uint64_t Work) {
    CallerLines Lines = CallersOf.lookup(Index);
    if (Lines.empty())
      Lines.push_back(startOf(Index));
    __uint128_t Calls = 0;
    for (const UserLineWork &Each : Lines)
      Calls += Each.Work;
    for (UserLineWork Each : Lines) {
      const uint64_t Own = Each.Work;
      Each.Context = Index;
      Each.Work = static_cast<uint64_t>(__uint128_t{Work} * Own / Calls);
      Work -= Each.Work;
      Calls -= Own;
      Found.push_back(Each);
    }
  }

  const Profile &P;
  /// By function, whether the user did not write it.
  std::vector<bool> IsForeign;
  /// By context, the nearest one that is no inside row.
  std::vector<uint32_t> Owners;
  DenseMap<uint32_t, std::vector<CallSite>> CallSites;
  DenseMap<uint32_t, CallerLines> CallersOf;
  std::vector<UserLineWork> Found;
};

} // namespace

std::vector<UserLineWork> workByUserLine(const Profile &P) {
  return LineFinder(P).find();
}

} // namespace dwell
