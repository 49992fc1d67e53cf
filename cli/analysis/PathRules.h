// What --ignore, --focus and --hide do to each function and context.
//
// A context is dropped if any function on its path is ignored, or if there is a
// focus and none is in it. Only a context that is not dropped can be hidden.

#ifndef DWELL_CLI_ANALYSIS_PATHRULES_H
#define DWELL_CLI_ANALYSIS_PATHRULES_H

#include "cli/analysis/Choices.h"
#include "cli/model/FunctionIndex.h"

namespace dwell {

class PathRules {
public:
  enum Effect : uint8_t { Ignores = 1, Focuses = 2, Hides = 4 };

  /// These rules leave everything as it is.
  PathRules() = default;
  /// Matches the globs of \p Chosen with the functions of \p Whole, and adds
  /// to its ChoicesInForce. The rules apply to any part of that profile.
  PathRules(Profile &Whole, const Choices &Chosen);

  bool isEmpty() const { return InForce == 0; }
  bool hasFocus() const { return (InForce & Focuses) != 0; }
  bool choosesPaths() const { return (InForce & (Ignores | Focuses)) != 0; }
  /// Returns a set of Effect.
  unsigned effectsOn(const Function &F) const;

private:
  unsigned InForce = 0;
  /// The index of a function is its set of effects.
  FunctionIndex Effects;
};

enum class Fate : uint8_t { Ignored, Unfocused, Hidden, Kept };

/// Applies rules to one profile, which may gain contexts and functions between
/// two questions.
class Fates {
public:
  Fates(const Profile &P, const PathRules &Rules) : P(P), Rules(Rules) {}

  Fate of(uint32_t ContextIndex);
  bool drops(uint32_t ContextIndex) { return of(ContextIndex) < Fate::Hidden; }
  bool hides(uint32_t FunctionIndex);
  /// Returns the function that gets the self amounts of a context that is not
  /// dropped, or NoIndex if that is `(hidden)`.
  uint32_t heirOf(uint32_t ContextIndex);

private:
  struct Known {
    Fate Own;
    uint32_t Heir;
  };

  unsigned effectsOn(uint32_t FunctionIndex);
  Known decide(const Context &C);

  const Profile &P;
  const PathRules &Rules;
  std::vector<uint8_t> Functions;
  std::vector<Known> Contexts;
};

} // namespace dwell

#endif
