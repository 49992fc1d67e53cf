// A row belongs to one thread, so work that runs elsewhere names its context by
// a *task*: a path of sites that all threads share. Each thread maps the tasks
// that it enters to rows of its own.
//
// A task is the path of a row. So one that starts itself again folds as
// recursion does, and there are no more tasks than paths.

#ifndef DWELL_RT_TREE_TASKS_H
#define DWELL_RT_TREE_TASKS_H

#include "rt/tree/WindowTable.h"

namespace dwell {

/// It lasts as long as the process.
struct Task {
  /// Both are null for the root.
  Task *Parent;
  Site *Callee;
  /// The path of the phases that it lies in. It is null outside all phases, and
  /// where those were not kept.
  const Site *Phase;
  Atomic<Task *> Children, Branches[2];
  uint32_t Number;
};

inline Task RootTask;

/// Returns \p Parent if memory ran out.
Task &taskBelow(Task &Parent, Site &Callee);

/// One thread's two maps between tasks and rows. Zeroed memory is empty.
class TaskRows {
public:
  /// Once the process has DWELL_MAX_CONTEXTS tasks, a new one is that of the
  /// row's deputy.
  Task &taskOf(CallTree &Tree, const Row &Context) {
    Task *Known = knownTask(Context);
    return DWELL_LIKELY(Known) ? *Known : addTask(Tree, Context);
  }

  /// Returns null unless the thread has lately entered \p Wanted.
  Row *guessRow(const Task &Wanted) const {
    const Recent &Guess = Guesses[Wanted.Number % NumGuesses];
    Row *Guessed = Guess.Context.load();
    // The second load sees whether a signal handler has changed the guess.
    return Guess.Of.load() == &Wanted && Guess.Context.load() == Guessed
               ? Guessed
               : nullptr;
  }
  /// Returns null unless the thread has mapped \p Wanted before.
  Row *knownRow(const Task &Wanted) {
    if (Row *Guessed = guessRow(Wanted); DWELL_LIKELY(Guessed))
      return Guessed;
    Row **Place = ByTask.at(Wanted.Number);
    if (!Place || !*Place)
      return nullptr;
    Recent &Guess = Guesses[Wanted.Number % NumGuesses];
    Guess.Of.store(nullptr);
    Guess.Context.store(*Place);
    Guess.Of.store(&Wanted);
    return *Place;
  }
  /// The row has a window. If memory ran out, it is one further up the path.
  Row &rowOf(CallTree &Tree, WindowTable &Windows, Task &Wanted);

  /// Empties the maps, which no thread may be using.
  void clear();

private:
  Task *knownTask(const Row &Context) const {
    if (!Context.Parent)
      return &RootTask;
    Task **Place = ByRow.at(Context.Index);
    return Place ? *Place : nullptr;
  }
  Task &addTask(CallTree &Tree, const Row &Context);

  /// A cache before ByTask, since a resumption has only a few nanoseconds.
  static constexpr uint32_t NumGuesses = 64;
  struct Recent {
    Atomic<const Task *> Of;
    Atomic<Row *> Context;
  } Guesses[NumGuesses];
  GrowingArray<Task *> ByRow;
  GrowingArray<Row *> ByTask;
  /// Room for the part of a path that is not mapped yet.
  GrowingArray<const void *> Path;
};

} // namespace dwell

#endif
