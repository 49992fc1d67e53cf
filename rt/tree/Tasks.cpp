#include "rt/tree/Tasks.h"

#include "rt/support/Kernel.h"
#include "rt/support/Trie.h"

namespace dwell {
namespace {

/// The root is not among them, and has the number 0.
GrowingArray<Task> TheTasks;

template <class T> void put(GrowingArray<T> &Array, uint32_t Index, T Value) {
  if (T *Place = Array.reach(Index))
    *Place = Value;
  else
    TheWarnings.addOnce(Warning::OutOfMemory);
}

auto calls(const Site &Callee) {
  return [&](const Task &Each) { return Each.Callee == &Callee; };
}

Task *findTask(const Task &Parent, const Site &Callee) {
  return findInTrie(Parent.Children, Callee.Number, calls(Callee));
}

} // namespace

Task &taskBelow(Task &Parent, Site &Callee) {
  if (Task *Known = findTask(Parent, Callee))
    return *Known;
  uint32_t Index;
  Task *Fresh = TheTasks.append(&Index);
  if (!Fresh) {
    TheWarnings.addOnce(Warning::OutOfMemory);
    return Parent;
  }
  Fresh->Parent = &Parent;
  Fresh->Callee = &Callee;
  // The two sites that stand for no particular phase have no name.
  Fresh->Phase = !Callee.isPhase() ? Parent.Phase
                 : Callee.Symbol   ? &Callee
                                   : nullptr;
  Fresh->Number = Index + 1;
  return *addToTrie(Parent.Children, Callee.Number, *Fresh, calls(Callee));
}

Task &TaskRows::addTask(CallTree &Tree, const Row &Context) {
  const SignalsBlocked Blocked;
  uint32_t Depth = 0;
  const Row *Known = &Context;
  for (; Tree.holds(*Known) && !knownTask(*Known); Known = Known->Parent)
    if (const void **Place = Path.reach(Depth++))
      *Place = Known;
    else
      return RootTask;
  // A forked child's row can lie below one of its parent's.
  Task *Found = Tree.holds(*Known) ? knownTask(*Known) : &RootTask;
  while (Depth) {
    const Row &Next = *static_cast<const Row *>(*Path.at(--Depth));
    Site &Callee = *Next.Callee.load();
    if (TheTasks.size() >= CallTree::limit() && !Next.IsPastLimit &&
        functionOf(Context) && !findTask(*Found, Callee)) {
      TheWarnings.addOnce(Warning::TooManyContexts);
      const Row *Deputy = Tree.deputyFor(const_cast<Row &>(Context));
      Found = Deputy ? &taskOf(Tree, *Deputy) : Found;
      put(ByRow, Context.Index, Found);
      break;
    }
    Found = &taskBelow(*Found, Callee);
    put(ByRow, Next.Index, Found);
  }
  return *Found;
}

Row &TaskRows::rowOf(CallTree &Tree, WindowTable &Windows, Task &Wanted) {
  if (Row *Known = knownRow(Wanted))
    return *Known;
  const SignalsBlocked Blocked;
  uint32_t Depth = 0;
  const Task *Known = &Wanted;
  for (; Known->Parent && !knownRow(*Known); Known = Known->Parent)
    if (const void **Place = Path.reach(Depth++))
      *Place = Known;
    else
      return Tree.root();
  Row *Found = Known->Parent ? knownRow(*Known) : &Tree.root();
  put(ByTask, Known->Number, Found);
  while (Depth) {
    const Task &Next = *static_cast<const Task *>(*Path.at(--Depth));
    Found = Windows.descendSlow(Tree, *Found->Entry.load(), *Next.Callee, 0)
                .Callee->Context.load();
    put(ByTask, Next.Number, Found);
  }
  return *Found;
}

void TaskRows::clear() {
  clearMemory(Guesses, sizeof Guesses);
  ByRow.clear();
  ByTask.clear();
}

} // namespace dwell
