// A source compiled with the plugin, as IR that the verifier has accepted.

#ifndef DWELL_TEST_PASS_COMPILED_H
#define DWELL_TEST_PASS_COMPILED_H

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {

/// One function's IR, or assembly.
struct Body {
  std::string Text;

  int count(const std::string &Part) const;
  /// These count probes, each of which has exactly one call of its slow path.
  int starts() const { return count("__dwell_start"); }
  int counts() const { return count("__dwell_count"); }
  int enters() const { return count("__dwell_enter"); }
  int finishes() const { return count("__dwell_finish"); }
  int moves() const { return count("__dwell_move"); }
};

class Compiled {
public:
  /// \p Source is compiled as C++, inside extern "C" and with dwell.h included.
  Compiled(const std::string &Source, const std::string &Flags);

  /// Throws if there is no such definition.
  Body function(const std::string &Symbol) const;
  /// The list of sites, in which a name that resembles no other is whole.
  std::string sites() const;
  bool defines(const std::string &Symbol) const;

  std::string Module;
  /// What the compiler printed.
  std::string Messages;
  Sandbox Folder;

private:
  size_t findDefinition(const std::string &Symbol) const;
};

} // namespace dwell::test

#endif
