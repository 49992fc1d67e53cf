#ifndef DWELL_TEST_HAZARDS_COMPARISON_H
#define DWELL_TEST_HAZARDS_COMPARISON_H

#include "test/support/Scenario.h"

namespace dwell::test {

/// \p Program is a file in test/hazards/programs.
inline Scenario hazard(const std::string &Program) {
  return Scenario("../../hazards/programs/" + Program);
}

/// A folder in which ./app is \p Program built with dwell and ./plain without.
class Comparison : public Sandbox {
public:
  explicit Comparison(const std::string &Program,
                      const std::string &Level = "-O2");

  /// Runs one of the program's cases, plainly and under each clock. Demands the
  /// same output and status, and hands each profile to \p Expectations.
  void check(const std::string &Case,
             const std::function<void(const Profile &)> &Expectations) const;
};

} // namespace dwell::test

#endif // DWELL_TEST_HAZARDS_COMPARISON_H
