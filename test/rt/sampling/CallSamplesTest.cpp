#include "rt/sampling/CallSamples.h"

#include <map>
#include <random>
#include <set>
#include <sstream>

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

using Words = std::multiset<std::string>;

Site &functionOrExternal(char Letter) {
  const char Symbol[] = {Letter, 0};
  return *internSite(
      {internName(Symbol), nullptr, nullptr, 0,
       Letter == 'X' ? SiteKind::ExternalCall : SiteKind::Function, false,
       false});
}

/// \p Calls has a word for each function, outermost first. `a1` is a frame of
/// `a` at address 1, `-1` one without probes, `k` a row without a frame, and
/// `X` an external. The outer \p NumLost frames are not found.
///
/// The result has a word for each call sample, such as `a1b`, with `?` for an
/// unknown address and a last letter for a nested or recursive one.
Words callSamplesOf(const std::string &Calls, size_t NumLost = 0) {
  static Thread Self;
  static Module Program;
  Self.Measured.clear();
  Row *Context = &Self.Measured.Tree.root();
  std::vector<Frame> Frames;
  std::istringstream Text(Calls);
  for (std::string Word; Text >> Word;) {
    Site *Own = Word[0] == '-' ? nullptr : &functionOrExternal(Word[0]);
    if (Own)
      Context = Self.Measured.Tree.child(*Context, *Own)->Context;
    if (Word.size() > 1)
      Frames.insert(Frames.begin(),
                    {{&Program, std::stoul(Word.substr(1))}, Own});
  }
  addCallSamples(Self, *Context,
                 {Frames.data(), static_cast<uint32_t>(Frames.size() - NumLost),
                  NumLost == 0},
                 {SampleKind::RunningCall, 1, 10, nullptr});
  Words All;
  Self.Measured.Samples.forEach(
      TheStopwatch.epoch(), [&](const SampleTable::Entry &Each) {
        const auto NameOf = [](const Row *Any) {
          return toString(Any->Callee.load()->Symbol->text());
        };
        const Instruction Where = Each.Found.Where;
        const char *const Roles[] = {"", "N", "R"};
        for (uint64_t I = 0; I < Each.Count.load(); ++I)
          All.insert(NameOf(Each.Context.load()) +
                     (Where.In ? std::to_string(Where.Address) : "?") +
                     NameOf(Each.Callee) + Roles[unsigned(Each.Found.Role)]);
      });
  return All;
}

TEST(CallSamples, EachContextHasTheAddressInItsCaller) {
  EXPECT_EQ(callSamplesOf("-9 m1 a2 -8 -7 b3 -6"),
            (Words{"m?m", "m1a", "a2b"}));
}

TEST(CallSamples, AnExternalHasItsCallersAddressAndItsCallbacksNone) {
  EXPECT_EQ(callSamplesOf("m1 X -9"), (Words{"m?m", "m1X"}));
  EXPECT_EQ(callSamplesOf("m1 X -9 c2"), (Words{"m?m", "m1X", "X?c"}));
}

TEST(CallSamples, AnInlinedContextMakesTheCallsOfItsFrame) {
  EXPECT_EQ(callSamplesOf("m1 k a2"), (Words{"m?m", "m?k", "k1a"}));
  EXPECT_EQ(callSamplesOf("m1 k"), (Words{"m?m", "m?k"}));
}

TEST(CallSamples, RecursionCountsEachAddressOnce) {
  EXPECT_EQ(callSamplesOf("m1 a2 a2 a3 a2 a3 a4 b5"),
            (Words{"m?m", "m1a", "a2aR", "a3aR", "a4b"}));
  EXPECT_EQ(callSamplesOf("e1 f2 e1 g3"),
            (Words{"e?e", "e1f", "f2eR", "e1gN"}));
}

TEST(CallSamples, AStackThatIsCutShortLosesOnlyAddresses) {
  EXPECT_EQ(callSamplesOf("m1 a2 b3 c4", 2),
            (Words{"m?m", "m?a", "a?b", "b3c"}));
  EXPECT_EQ(callSamplesOf("m1 a2", 2), (Words{"m?m", "m?a"}));
}

TEST(CallSamples, EveryCallingAddressAndEveryFunctionCountsOnce) {
  std::mt19937 Random(5);
  for (int Trial = 0; Trial < 2000; ++Trial) {
    std::string Calls;
    std::map<std::string, int> Addresses;
    std::map<char, int> Callees;
    for (unsigned Left = 1 + Random() % 25; Left--;) {
      const unsigned Function = Random() % 4;
      const std::string Word =
          "abcd"[Function] + std::to_string(10 * (Function + 1) + Random() % 3);
      Calls += Word + " ";
      Callees[Word[0]] = 1;
      if (Left)
        Addresses[Word] = 1;
    }
    std::map<std::string, int> FoundAddresses;
    std::map<char, int> FoundCallees;
    for (const std::string &Each : callSamplesOf(Calls)) {
      const bool IsKnown = Each[1] != '?';
      if (IsKnown && Each.back() != 'N')
        ++FoundAddresses[Each.substr(0, 3)];
      if (Each.back() != 'R')
        ++FoundCallees[Each[IsKnown ? 3 : 2]];
    }
    ASSERT_EQ(FoundAddresses, Addresses) << Calls;
    ASSERT_EQ(FoundCallees, Callees) << Calls;
  }
}

} // namespace
} // namespace dwell
