#include "rt/collect/Snapshot.h"

#include <errno.h>

#include "rt/abi/FunctionIdentity.h"
#include "rt/abi/Proportion.h"
#include "rt/collect/EndedThreads.h"
#include "rt/collect/TimeAccount.h"
#include "rt/collect/UnseenTime.h"
#include "rt/support/Trie.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Registry.h"

// Present where the program has a C++ library.
extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming)
[[gnu::weak]] char *__cxa_demangle(const char *, char *, size_t *, int *);
[[gnu::weak]] void free(void *) noexcept;
}

namespace dwell {
namespace {

struct Function {
  dwell_row Result;
  const Site *FirstSite;
  /// How many of its calls, and of its calls to externals, a walk is inside.
  uint32_t OpenCalls, OpenExternals;
  bool IsExternal;
};

/// The start of the one mapping that holds a snapshot.
struct Block {
  dwell_profile Profile;
  size_t Bytes;
};

/// A context of the thread being summed.
struct Node {
  /// For a line or switch, Owner is its function's node; otherwise the node
  /// itself.
  Node *Owner, *Parent, *FirstChild, *NextSibling;
  Function *Callee;
  uint64_t InclusiveNs;
  uint64_t SelfNs;
  SampledTime Sampled;
};

/// All that tells one function from another.
struct FunctionKey {
  abi::Scope Kind;
  const Name *Symbol, *File;
  uint32_t Line;

  explicit FunctionKey(const Site &Where)
      : Kind(abi::scopeOf(Where.IsLocal, Where.IsDynamic)),
        Symbol(Where.Symbol),
        File(abi::isKnownByFile(Kind) ? Where.File : nullptr),
        Line(abi::isKnownByLine(Kind) ? Where.Line : 0) {}

  uint64_t hash() const {
    return mixHash(Symbol->Hash + Line, File ? File->Hash >> 1 : 0);
  }
  bool operator!=(const FunctionKey &Other) const {
    return Kind != Other.Kind || Symbol != Other.Symbol || File != Other.File ||
           Line != Other.Line;
  }
};

/// Sums trees by function. The dwell command has its own code for inclusive and
/// external time, and a test holds the two to the same cases.
class Summer {
public:
  Summer(uint32_t NumSites, Function *Functions)
      : NumSites(NumSites), Functions(Functions), BySite(NumSites),
        ByHash(2 * size_t{NumSites}) {}

  bool hasMemory() const { return BySite && ByHash && !RanOut; }
  size_t numFunctions() const { return NumFunctions; }

  /// Null for a site that is newer than the snapshot.
  Function *functionOf(const Site &Where) {
    if (Where.Number >= NumSites)
      return nullptr;
    Function *&Known = BySite[Where.Number];
    if (!Known)
      Known = addSite(Where);
    return Known;
  }

  /// \p Used is what the kernel says of the tree's threads.
  void addTree(RowReader &Rows, const Usage &Used) {
    Node Root = {};
    Root.Owner = &Root;
    uint32_t Count = 0;
    const TimeAccount Times(Rows, Used, Clock::now());
    Rows.forEach(
        [&](int32_t Parent, Site &Where, const Counts &Seen, const Row &Each) {
          Node *Fresh = RanOut ? nullptr : Nodes.reach(Count++);
          RanOut = !Fresh;
          if (Fresh)
            addRow(*Fresh, *(Parent < 0 ? &Root : Nodes.at(Parent))->Owner,
                   Where, Times.columnsOf(Each, Seen));
        });
    if (RanOut)
      return;
    Node Outside = {};
    setTimes(Outside, Times.outside());
    moveBriefTime(Rows, Outside);
    addOutside(Outside.SelfNs);
    for (uint32_t I = 0; I < Count; ++I) {
      const Node &Each = *Nodes.at(I);
      Each.Owner->InclusiveNs += Each.SelfNs;
      if (Each.Owner->Callee)
        Each.Owner->Callee->Result.self_ns += Each.SelfNs;
    }
    walk(Root);
  }

private:
  Function *addSite(const Site &Where) {
    const size_t Size = 2 * size_t{NumSites};
    const FunctionKey Wanted(Where);
    size_t Index = Wanted.hash() % Size;
    while (ByHash[Index] && FunctionKey(*ByHash[Index]->FirstSite) != Wanted)
      Index = (Index + 1) % Size;
    Function *&Known = ByHash[Index];
    if (!Known) {
      Known = &Functions[NumFunctions++];
      Known->FirstSite = &Where;
      Known->Result.file = "";
    }
    if (!*Known->Result.file && Where.File) {
      Known->Result.file = Where.File->chars();
      Known->Result.line = static_cast<int>(Where.Line);
    }
    Known->IsExternal |= Where.isExternal();
    return Known;
  }

  void addOutside(uint64_t Ns) {
    const Site *Where = Ns ? noFunctionSite() : nullptr;
    if (Function *Outside = Where ? functionOf(*Where) : nullptr) {
      Outside->Result.self_ns += Ns;
      Outside->Result.inclusive_ns += Ns;
    }
  }

  void addRow(Node &Fresh, Node &Parent, const Site &Where,
              const RowColumns &Own) {
    Function *Callee = Where.isPartOfFunction() || Where.Kind == SiteKind::Await
                           ? nullptr
                           : functionOf(Where);
    Fresh = {};
    Fresh.Owner = Callee ? &Fresh : &Parent;
    Fresh.Parent = &Parent;
    Fresh.Callee = Callee;
    if (Callee) {
      Fresh.NextSibling = Parent.FirstChild;
      Parent.FirstChild = &Fresh;
      Callee->Result.calls += Own[format::Calls];
    }
    setTimes(Fresh, Own);
  }

  static void setTimes(Node &Fresh, const RowColumns &Own) {
    Fresh.SelfNs = since(Own[format::ProbeNs], Own[format::SelfNs]);
    Fresh.Sampled = timeOfRow(Own[format::SelfNs], Own[format::CpuNs],
                              Own[format::NoCoreNs]);
  }

  /// Gives callees the time that samples found them to spend without being
  /// current.
  static void moveBriefTime(const RowReader &Rows, Node &Outside) {
    auto NodeAt = [&](int32_t Index) -> Node & {
      return Index < 0 ? Outside : *Nodes.at(Index);
    };
    Rows.forEachSample(
        [&](int32_t Index, int32_t, const SampleTable::Entry &Each) {
          SampledTime &Own = NodeAt(Index).Sampled;
          if (format::isOfInstruction(Each.Found.Kind))
            Own.RunningWeight += Each.Ns.load();
          else if (Each.Found.Kind == SampleKind::Blocked)
            Own.BlockedWeight += Each.Ns.load();
        });
    Rows.forEachSample([&](int32_t Index, int32_t Callee,
                           const SampleTable::Entry &Each) {
      const bool IsRunning = format::isOfInstruction(Each.Found.Kind);
      if (Callee < 0 || !(IsRunning || Each.Found.Kind == SampleKind::Blocked))
        return;
      Node &Caller = NodeAt(Index);
      const SampledTime::Share Moved =
          IsRunning ? Caller.Sampled.ofRunning(Each.Ns.load())
                    : Caller.Sampled.ofBlocked(Each.Ns.load());
      // The thread may have added to the sample since the first pass.
      const uint64_t Ns = min(Moved.Ns + Moved.NoCoreNs, Caller.SelfNs);
      Caller.SelfNs -= Ns;
      Nodes.at(Callee)->SelfNs += Ns;
    });
  }

  /// The function whose external time \p Call is part of, if any.
  static Function *externalCaller(const Node &Call) {
    return Call.Callee->IsExternal ? Call.Parent->Callee : nullptr;
  }

  static void leave(Node &Call) {
    if (--Call.Callee->OpenCalls == 0)
      Call.Callee->Result.inclusive_ns += Call.InclusiveNs;
    if (Function *Caller = externalCaller(Call);
        Caller && --Caller->OpenExternals == 0)
      Caller->Result.external_ns += Call.InclusiveNs;
    Call.Parent->InclusiveNs += Call.InclusiveNs;
  }

  /// Depth first, so that only the outermost call of a recursion counts.
  static void walk(Node &Root) {
    for (Node *At = &Root;;) {
      if (Node *Child = At->FirstChild) {
        At->FirstChild = Child->NextSibling;
        ++Child->Callee->OpenCalls;
        if (Function *Caller = externalCaller(*Child))
          ++Caller->OpenExternals;
        At = Child;
      } else if (At == &Root) {
        return;
      } else {
        leave(*At);
        At = At->Parent;
      }
    }
  }

  static inline GrowingArray<Node> Nodes;
  uint32_t NumSites;
  Function *Functions;
  size_t NumFunctions = 0;
  Scratch<Function *> BySite, ByHash;
  bool RanOut = false;
};

/// Calls the program's allocator, so it must run without the ProfileLock.
const char *readableName(const Name &Symbol) {
  if (!__cxa_demangle || !free || !Symbol.text().startsWith("_Z"))
    return Symbol.chars();
  if (!Symbol.Demangled.load()) {
    const int Before = errno;
    char *Chars = __cxa_demangle(Symbol.chars(), nullptr, nullptr, nullptr);
    const Name *Kept = Chars ? internName(Chars) : nullptr;
    Symbol.Demangled.store(Kept ? Kept : &Symbol);
    free(Chars);
    errno = Before;
  }
  return Symbol.Demangled.load()->chars();
}

/// Returns how many functions there are, or -1 if memory ran out.
long sumFunctions(uint32_t NumSites, Function *Functions, bool IncludeUnused) {
  const ProfileLock Lock;
  Summer Sums(NumSites, Functions);
  if (!Sums.hasMemory())
    return -1;
  sumEndedThreads();
  sumUnseenTime();
  TheThreads.forEach([&](Thread &Each) {
    RowReader Rows(Each.Measured, &Each);
    Sums.addTree(Rows, Rows.used());
  });
  TheEndedThreads.forEach([&](EndedThreads::Sum &Each) {
    RowReader Rows(Each, nullptr);
    Sums.addTree(Rows, Each.Facts.Used);
  });
  for (uint32_t I = 0; IncludeUnused && I < NumSites; ++I)
    if (const Site &Each = *allSites().at(I);
        Each.IsListed.load() && !Each.isLine())
      Sums.functionOf(Each);
  return Sums.hasMemory() ? static_cast<long>(Sums.numFunctions()) : -1;
}

} // namespace

dwell_profile *takeSnapshot(bool IncludeUnused) {
  const uint32_t NumSites = allSites().size();
  const size_t Bytes =
      sizeof(Block) + NumSites * (sizeof(Function) + sizeof(dwell_row *));
  auto *Whole = static_cast<Block *>(mapPages(Bytes));
  if (!Whole)
    return nullptr;
  auto *Functions = reinterpret_cast<Function *>(Whole + 1);
  const long Count = sumFunctions(NumSites, Functions, IncludeUnused);
  if (Count < 0) {
    unmapPages(Whole, Bytes);
    return nullptr;
  }
  auto **Rows = reinterpret_cast<dwell_row **>(Functions + Count);
  for (long I = 0; I < Count; ++I) {
    dwell_row &Result = Functions[I].Result;
    const Name &Symbol = *Functions[I].FirstSite->Symbol;
    Result.symbol = Symbol.chars();
    Result.name = readableName(Symbol);
    Result.kind = Functions[I].IsExternal ? "external" : "function";
    Rows[I] = &Result;
  }
  *Whole = {{static_cast<size_t>(Count), Rows}, Bytes};
  return &Whole->Profile;
}

void freeSnapshot(dwell_profile *Profile) {
  if (Profile)
    unmapPages(Profile, reinterpret_cast<Block *>(Profile)->Bytes);
}

} // namespace dwell
