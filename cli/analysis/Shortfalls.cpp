#include "cli/analysis/Shortfalls.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {

/// Whether a program of the old side and one of the new are one under two
/// names: most of the old one's functions are the new one's, by symbol or by
/// file.
static bool isRenamedProgram(const Comparison &C, ArrayRef<uint32_t> OldEntries,
                             ArrayRef<uint32_t> NewEntries) {
  DenseSet<const Function *> Called;
  for (const uint32_t Each : OldEntries)
    Called.insert(&C.Old.Functions[Each].Identity);
  for (const uint32_t Each : NewEntries)
    Called.insert(&C.New.Functions[Each].Identity);
  size_t All = 0, Shared = 0;
  for (const Change &Each : C.Functions) {
    if (!Called.contains(Each.OldSubject) || Each.Subject->isExternal() ||
        Each.Old[metric::Calls].mean() == 0)
      continue;
    ++All;
    Shared +=
        Each.New.IsUsed && Called.contains(Each.Subject) &&
        (!Each.IsRenamed || sys::path::filename(Each.Subject->File) ==
                                sys::path::filename(Each.OldSubject->File));
  }
  return 2 * Shared > All;
}

std::map<std::string, std::string> pairPrograms(const Comparison &C) {
  auto Added = C.New.Programs;
  for (const std::string &Name : make_first_range(C.Old.Programs))
    Added.erase(Name);
  std::map<std::string, std::string> NewNames;
  for (const auto &Program : C.Old.Programs) {
    if (C.New.Programs.count(Program.first) != 0) {
      NewNames[Program.first] = Program.first;
      continue;
    }
    const auto Successor = find_if(Added, [&](const auto &Each) {
      return isRenamedProgram(C, *Program.second, *Each.second);
    });
    if (Successor != Added.end()) {
      NewNames[Program.first] = Successor->first;
      Added.erase(Successor);
    }
  }
  return NewNames;
}

std::vector<Shortfall> shortfallsOf(const Comparison &C) {
  const std::map<std::string, std::string> NewNames = pairPrograms(C);
  std::vector<Shortfall> Found;
  Endings Before = C.Old.Ended;
  for (const std::string &Name : make_first_range(C.Old.Programs))
    if (const auto Pair = NewNames.find(Name); Pair != NewNames.end())
      Before.rename(Name, Pair->second);
    else
      Found.push_back({Name, "left no dump on the new side"});
  append_range(Found, C.New.Ended.worseThan(Before));
  return Found;
}

} // namespace dwell
