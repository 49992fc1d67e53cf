// Changes where the loader sends calls. No code is changed, only tables.

#ifndef DWELL_RT_SUPPORT_IMPORTS_H
#define DWELL_RT_SUPPORT_IMPORTS_H

#include "rt/support/DynamicSection.h"

namespace dwell {

/// Stores \p Value in one of the words of \p Object, even if that is read-only.
/// Returns false if the kernel refused.
bool overwrite(const LoadedObject &Object, void *&Word, void *Value);

/// A library's function, and the one that is to be called in its place.
struct Redirection {
  const char *Name;
  void (*StandIn)();
  /// It is null unless the library has the function.
  void (*Original)();
};

/// A macro, since a function could not initialise a table at compile time.
#define DWELL_REDIRECTION(Name, StandIn)                                       \
  {Name, reinterpret_cast<void (*)()>(StandIn), nullptr}

class Redirections {
public:
  template <size_t Count>
  Redirections(Redirection (&Table)[Count])
      : First(Table), Last(Table + Count) {}

  Redirection *begin() const { return First; }
  Redirection *end() const { return Last; }

private:
  Redirection *First, *Last;
};

/// Sets the originals that \p Library has, as redirect does, and changes
/// nothing else.
void findOriginals(const LoadedObject &Library, Redirections Table);

/// Sends all calls of some functions of \p Library to their stand-ins, other
/// than the library's direct calls to itself. It changes the library's table of
/// symbols, which serves dlsym and every object that is bound later, and the
/// words that are bound already. Returns false if the kernel refused a change.
/// No other thread may be loading an object.
bool redirect(const LoadedObject &Library, Redirections Table);

} // namespace dwell

#endif
