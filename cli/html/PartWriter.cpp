#include "cli/html/PartWriter.h"

#include "cli/analysis/Selection.h"
#include "cli/html/PageCalls.h"
#include "cli/html/PageData.h"
#include "cli/support/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

const char *nameOf(PageParts::Resolution Level) {
  constexpr const char *Names[] = {"id", "name", "none"};
  return Names[static_cast<unsigned>(Level)];
}

std::vector<std::string> namesOf(const Process &P) {
  std::vector<std::string> Names{P.label(), P.Program, kindOf(P),
                                 utostr(P.Pid)};
  if (P.Rank)
    Names.push_back(utostr(*P.Rank));
  return Names;
}

/// A glob chooses a group only by a name that all its processes have.
void writeProcesses(json::OStream &J, ArrayRef<Process> Group) {
  std::vector<std::string> Shared;
  uint64_t WallNs = 0;
  for (const Process &P : Group) {
    const std::vector<std::string> Own = namesOf(P);
    if (&P == Group.begin())
      Shared = Own;
    erase_if(Shared,
             [&](const std::string &Name) { return !is_contained(Own, Name); });
    WallNs += P.WallNs;
  }
  J.attribute("names", printableList(Shared));
  J.attributeArray("ids", [&] {
    if (Group.size() == 1)
      for (const std::string &Id : {describe(Group[0]), idOf(Group[0])})
        J.value(printable(Id));
  });
  J.attribute("count", Group.size());
  J.attribute("wall", WallNs);
  J.attribute("isSampled",
              all_of(Group, [](const Process &P) { return P.IsSampled; }));
  J.attribute("isPlain",
              all_of(Group, [](const Process &P) { return P.IsPlain; }));
}

void writeThread(json::OStream &J, const Thread &Each) {
  J.attribute("name", printable(Each.Name));
  J.attribute("count", exactCount(Each.Count));
  J.attribute("wall", Each.WallNs);
  J.attribute("cpu", Each.CpuNs);
  J.attribute("noCore", Each.NoCoreNs);
  J.attribute("phaseWall", Each.PhaseWallNs.value_or(0));
}

void writePhases(json::OStream &J, const Track &T, const Track &Sum) {
  std::vector<uint32_t> InSum;
  writeObjects(J, "phases", T.phases(), [&](const PhaseRow &Each) {
    InSum.push_back(Sum.findPhase(
        Each.Parent == NoIndex ? NoIndex : InSum[Each.Parent], Each.Name));
    J.attribute("index", InSum.back());
    J.attribute("inclusive", Each.InclusiveNs);
    writeSpread(J, Each);
  });
}

void writeTrack(json::OStream &J, const Track &T, const PageTree &Tree,
                bool IsRaw) {
  writeObjects(J, "threads", make_second_range(T.threads()),
               [&](const Thread &Each) { writeThread(J, Each); });
  J.attribute("unkeptNs", timeOfUnkeptPhases(T, IsRaw));
  J.attribute("lacksPhasesOfRows", T.Shares.AreMissing);
  writeHistories(J, T, Tree);
  writePhases(J, T, Tree.sum());
  writeObjects(J, "subjects", make_second_range(T.subjects()),
               [&](const Subject &Each) {
                 J.attribute("name", printable(Each.Name));
                 J.attribute("calls", exactCount(Each.Calls));
                 J.attribute("inclusive", Each.InclusiveNs);
               });
  writeObjects(J, "counters", make_second_range(T.counters()),
               [&](const Counter &Each) {
                 J.attribute("name", printable(Each.Name));
                 J.attribute("value", exactCount(Each.Value));
               });
}

} // namespace

void writeParts(json::OStream &J, const PageParts &Parts, const PageTree &Tree,
                bool IsRaw) {
  const std::vector<Section> &Groups = Parts.groups();
  J.attribute("resolution",
              json::Object{{"process", nameOf(Parts.ofProcesses())},
                           {"thread", nameOf(Parts.ofThreads())}});
  writeObjects(J, "processes", Groups, [&](const Section &Group) {
    writeProcesses(J, Group.Processes);
  });
  J.attributeArray("parts", [&] {
    for (const Section &Group : Groups)
      for (const auto &Entry : Group.Tracks) {
        const auto &[Name, Tid] = Entry.first;
        std::vector<std::string> Names;
        if (Group.Threads != Grouping::All)
          Names.push_back(Name);
        if (Tid != 0)
          Names.push_back(utostr(Tid));
        J.object([&] {
          J.attribute("process", &Group - Groups.data());
          J.attribute("names", printableList(Names));
          writeTrack(J, Entry.second, Tree, IsRaw);
        });
      }
  });
}

} // namespace dwell
