#include "cli/commands/LoadParts.h"

#include "cli/analysis/Selection.h"
#include "cli/support/Progress.h"
#include "cli/support/Units.h"

using namespace llvm;

namespace dwell {
namespace {

/// More processes of one kind than this are a crowd.
constexpr size_t MostListed = 16;

/// The sections of one process or rank.
struct MemberSections {
  std::string Id;
  std::string Title;
  /// The process that names it, or null if it cannot be part of a crowd.
  const Process *Namer;
  std::vector<const StoredSection *> Sections;
};

/// A crowd, or one member that is in none.
using Group = std::vector<MemberSections>;

/// Whether \p Next, which has the id and birth of \p Last, is the same process.
/// Jobs that start together in containers have both in common.
bool continues(const Process &Last, const Process &Next) {
  return Last.writer() == Next.writer() ||
         (Last.State != "exit" && Last.State != "signal" &&
          Last.WrittenNs <= Next.StartedNs);
}

std::vector<MemberSections>
membersOf(ArrayRef<const StoredSection *> Sections) {
  std::vector<MemberSections> Members;
  StringMap<size_t> Indexes, Namesakes;
  for (const StoredSection *S : Sections) {
    if (S->Processes.size() != 1) {
      Members.push_back({S->Dump->File,
                         S->Dump->File + " (a merge of " +
                             countOf(S->Processes.size(), "process") +
                             "; name their own dumps to split it)",
                         nullptr,
                         {S}});
      continue;
    }
    const Process &P = S->Processes.front();
    const std::string Id = idOf(P);
    const std::string Key =
        P.Rank ? Id : Id + " " + std::to_string(P.Birth) + " " + P.Host;
    const auto [It, IsNew] = Indexes.try_emplace(Key, Members.size());
    if (IsNew || (!P.Rank && !continues(*Members[It->second].Namer, P))) {
      It->second = Members.size();
      const size_t Count = ++Namesakes[Id];
      Members.push_back({Count == 1 ? Id : Id + " #" + std::to_string(Count),
                         describe(P),
                         nullptr,
                         {}});
    }
    MemberSections &Own = Members[It->second];
    Own.Sections.push_back(S);
    // As ps does, this names a process by its last program and title.
    if (!P.Rank) {
      Own.Namer = &P;
      Own.Title = P.label() + " (" + Own.Id + ")";
    }
  }
  return Members;
}

std::vector<Group> groupsOf(ArrayRef<const StoredSection *> Sections) {
  std::vector<MemberSections> Members = membersOf(Sections);
  StringMap<size_t> Counts, Indexes;
  for (const MemberSections &Each : Members)
    if (Each.Namer)
      ++Counts[kindOf(*Each.Namer)];
  std::vector<Group> Groups;
  for (MemberSections &Each : Members) {
    size_t Index = Groups.size();
    if (Each.Namer && Counts[kindOf(*Each.Namer)] > MostListed)
      Index = Indexes.try_emplace(kindOf(*Each.Namer), Index).first->second;
    if (Index == Groups.size())
      Groups.emplace_back();
    Groups[Index].push_back(std::move(Each));
  }
  return Groups;
}

std::string labelOf(const Group &Crowd) {
  const Process &First = *Crowd.front().Namer;
  const bool IsShared = all_of(Crowd, [&](const MemberSections &Each) {
    return Each.Namer->label() == First.label();
  });
  return IsShared ? First.label() : kindOf(First);
}

/// Reads the chosen sections of a profile again.
class MemberReader {
public:
  MemberReader(const LoadedProfile &All, const Choices &Chosen)
      : All(All), Chosen(Chosen) {
    for (const StoredSection *Each : All.Sections)
      AllBytes += Each->bytesToLoad();
  }

  /// Adds the chosen threads of \p One to \p Sum.
  Error addTo(Section &Sum, const MemberSections &One,
              bool WithTimelines = false) {
    Selection Select(All.Set->recording(), Chosen);
    for (const StoredSection *Each : One.Sections) {
      // A visitor may print, so each section is a step of its own.
      const Progress Step("Reading processes", AllBytes, DoneBytes);
      DoneBytes += Each->bytesToLoad();
      Expected<Section> Own = All.Set->load(*Each, WithTimelines);
      if (Error E = Own ? Select.apply(*Own).takeError() : Own.takeError())
        return E;
      Sum.add(std::move(*Own));
    }
    return Error::success();
  }

private:
  const LoadedProfile &All;
  const Choices &Chosen;
  uint64_t AllBytes = 0, DoneBytes = 0;
};

} // namespace

Error forEachProcess(const LoadedProfile &All, const Choices &Chosen,
                     PartVisitor Visit) {
  const PartMaker Maker{All.Set->recording(), Chosen, All.Rules};
  MemberReader Reader(All, Chosen);
  for (const Group &G : groupsOf(All.Sections)) {
    Section Crowd;
    for (const MemberSections &Each : G) {
      Section Sum;
      if (Error E = Reader.addTo(Sum, Each))
        return E;
      Part One = Maker.whole(Sum);
      One.Id = Each.Id;
      One.Title = Each.Title;
      One.IsInCrowd = G.size() > 1;
      Visit(One);
      Crowd.add(std::move(Sum));
    }
    if (G.size() == 1)
      continue;
    Part Whole = Maker.whole(Crowd);
    Whole.Id = countOf(G.size(), "process");
    Whole.Title = labelOf(G) + " (" + Whole.Id + ")";
    Whole.IsCrowd = true;
    Visit(Whole);
  }
  return Error::success();
}

Error forEachThread(const LoadedProfile &All, const Choices &Chosen,
                    PartVisitor Visit) {
  const PartMaker Maker{All.Set->recording(), Chosen, All.Rules};
  const std::vector<Group> Groups = groupsOf(All.Sections);
  MemberReader Reader(All, Chosen);
  for (const Group &G : Groups) {
    const bool IsCrowd = G.size() > 1;
    Section Sum(IsCrowd ? Grouping::ByName : Grouping::ByThread);
    for (const MemberSections &Each : G)
      if (Error E = Reader.addTo(Sum, Each))
        return E;
    std::string Owner = Groups.size() == 1 ? "" : G.front().Id;
    if (IsCrowd)
      Owner = countOf(G.size(), "process") + ", " + labelOf(G);
    Maker.visitThreads(Sum, Owner, Visit);
  }
  return Error::success();
}

Error forEachSection(const LoadedProfile &All, const Choices &Chosen,
                     function_ref<void(Section)> Visit, bool WithTimelines) {
  MemberReader Reader(All, Chosen);
  for (const StoredSection *Each : All.Sections) {
    Section Own(Grouping::ByThread);
    if (Error E = Reader.addTo(Own, {"", "", nullptr, {Each}}, WithTimelines))
      return E;
    Visit(std::move(Own));
  }
  return Error::success();
}

} // namespace dwell
