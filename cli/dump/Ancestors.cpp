#include "cli/dump/Ancestors.h"

#include "cli/dump/DumpFinder.h"

#include "llvm/Support/Path.h"

#include <map>
#include <set>

using namespace llvm;

namespace dwell {
namespace {

class FamilyTree {
public:
  /// \p Holder is null for a process whose dump is read anyway.
  void add(const Process &Each, const StoredDump *Holder) {
    ByPid[{Each.Host, Each.Run, Each.Pid}].push_back({&Each, Holder});
    if (!Each.IsForked)
      Roots[{Each.Host, Each.Run, Each.Program}].push_back({&Each, Holder});
  }

  Ancestors ancestorsOf(const DumpList &Given) {
    Ancestors Found;
    std::set<const Process *> Visited;
    for (const StoredDump &Dump : Given)
      for (const Process &Child : Dump.Processes)
        for (const Process *Each = &Child; Each->IsForked;) {
          const Member Parent = parentOf(*Each);
          if (!Parent.Who)
            Found.Orphans.push_back(Child);
          if (!Parent.Who || !Parent.Holder ||
              !Visited.insert(Parent.Who).second)
            break;
          Found.Dumps.push_back(*Parent.Holder);
          Each = Parent.Who;
        }
    return Found;
  }

private:
  struct Member {
    const Process *Who = nullptr;
    const StoredDump *Holder = nullptr;
  };

  /// A process that calls exec has a dump for each program, and the child comes
  /// from the last that started before it did.
  static Member lastBefore(const Process &Child, ArrayRef<Member> Members) {
    const auto Age = [](const Process *P) {
      return std::tie(P->StartedNs, P->WrittenNs);
    };
    Member Last;
    for (const Member &Each : Members)
      if (Each.Who->StartedNs <= Child.StartedNs &&
          Each.Who->Pid != Child.Pid &&
          (!Last.Who || Age(Each.Who) > Age(Last.Who)))
        Last = Each;
    return Last;
  }

  /// If the parent left no dump, the run's first process stands in for it.
  Member parentOf(const Process &Child) {
    const Member Parent =
        lastBefore(Child, ByPid[{Child.Host, Child.Run, Child.ParentPid}]);
    return Parent.Who
               ? Parent
               : lastBefore(Child,
                            Roots[{Child.Host, Child.Run, Child.Program}]);
  }

  template <typename Last>
  using MembersBy =
      std::map<std::tuple<StringRef, StringRef, Last>, std::vector<Member>>;
  MembersBy<uint64_t> ByPid;
  MembersBy<StringRef> Roots;
};

/// Lists the dumps of single processes in the folders of \p Given.
DumpList neighboursOf(const DumpList &Given) {
  std::set<std::string> Folders;
  for (const StoredDump &Each : Given) {
    const StringRef Folder = sys::path::parent_path(Each.File);
    Folders.emplace(Folder.empty() || Each.File == "/dev/stdin" ? "." : Folder);
  }
  DumpList Neighbours;
  for (const std::string &Folder : Folders) {
    Expected<FileList> Files = findDumps(Folder);
    if (errorToBool(Files.takeError()))
      continue;
    for (const std::string &File : *Files) {
      Expected<std::vector<Process>> Writers = readProcesses(File);
      if (!errorToBool(Writers.takeError()) && Writers->size() == 1)
        Neighbours.push_back(
            {File, {}, std::move(*Writers), nullptr, /*MayVanish=*/true});
    }
  }
  return Neighbours;
}

} // namespace

Ancestors findAncestors(const DumpList &Given) {
  FamilyTree Tree;
  for (const StoredDump &Dump : Given)
    for (const Process &Each : Dump.Processes)
      Tree.add(Each, nullptr);
  if (Tree.ancestorsOf(Given).Orphans.empty())
    return {};
  const DumpList Neighbours = neighboursOf(Given);
  for (const StoredDump &Each : Neighbours)
    Tree.add(Each.Processes.front(), &Each);
  return Tree.ancestorsOf(Given);
}

} // namespace dwell
