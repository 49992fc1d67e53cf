// Valgrind's callgrind format: for each function, its self time by line and
// the calls that it made.

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/ContextLines.h"
#include "cli/export/DistinctNames.h"
#include "cli/export/Exports.h"
#include "cli/model/Forest.h"
#include "cli/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

#include <map>
#include <utility>

using namespace llvm;

namespace dwell {
namespace {

struct CallCost {
  uint64_t Calls = 0;
  uint64_t Amount = 0;
};

/// All calls from one function to another.
struct CallsTo : CallCost {
  /// The amounts that samples found on the caller's lines.
  std::map<unsigned, uint64_t> ByLine;
};

/// What one function's block holds.
struct Block {
  std::vector<const SourceLine *> Lines;
  /// For a function without line probes, its sampled time or its work by line.
  std::map<unsigned, uint64_t> SelfByLine;
  std::vector<const LineCall *> LineCalls;
  std::map<uint32_t, CallsTo> Callees;
};

/// Takes up to \p Wanted from \p Budget, so that parts never exceed a whole.
uint64_t take(uint64_t &Budget, int64_t Wanted) {
  const uint64_t Taken = std::clamp<int64_t>(Wanted, 0, Budget);
  Budget -= Taken;
  return Taken;
}

void addLines(const LineAmounts &Lines, Metric M,
              std::map<unsigned, uint64_t> &Sums) {
  for (const auto &[Line, Part] : Lines)
    if (Part[M] != 0)
      Sums[Line] += Part[M];
}

/// Returns one block for each function, then one for a root that calls the
/// threads' outermost functions.
///
/// Readers of the format take the sum of the calls to a function as its
/// inclusive time. So every function needs a caller, and a recursive call has
/// its count but no time.
std::vector<Block> collectBlocks(const Profile &P) {
  std::vector<Block> Blocks(P.Functions.size() + 1);
  const std::vector<ContextLines> Sampled = contextLinesOf(P);
  std::vector<uint32_t> TimesOnStack(P.Functions.size());
  Forest(P.Contexts)
      .walk(
          [&](uint32_t Index) {
            const Context &C = P.Contexts[Index];
            Block &Caller = C.Parent == NoIndex
                                ? Blocks.back()
                                : Blocks[P.Contexts[C.Parent].Function];
            CallsTo &Cost = Caller.Callees[C.Function];
            Cost.Calls += C.calls();
            addLines(Sampled[Index].Self, P.Ranking,
                     Blocks[C.Function].SelfByLine);
            if (TimesOnStack[C.Function]++ == 0) {
              Cost.Amount += C.Inclusive[P.Ranking];
              addLines(Sampled[Index].Calling, P.Ranking, Cost.ByLine);
            }
            return true;
          },
          [&](uint32_t Index) { --TimesOnStack[P.Contexts[Index].Function]; });
  // A line's count is its hits, which are not part of its function's calls, so
  // calls are not divided among lines.
  if (P.Ranking == metric::Calls)
    return Blocks;
  // Line probes replace the samples of their function.
  for (const SourceLine &Line : P.Lines) {
    Blocks[Line.Function].Lines.push_back(&Line);
    Blocks[Line.Function].SelfByLine.clear();
  }
  for (const LineCall &Call : P.LineCalls) {
    Block &Caller = Blocks[P.Lines[Call.Line].Function];
    Caller.LineCalls.push_back(&Call);
    Caller.Callees[Call.Callee].ByLine.clear();
  }
  return Blocks;
}

/// A name is written in full once, as `(7) name`, and as `(7)` from then on.
/// The prefix also keeps a name that itself starts with a number in brackets
/// from being misread.
class NameTable {
public:
  void write(StringRef Key, StringRef Name, raw_ostream &OS) {
    const auto [Entry, IsNew] = Ids.try_emplace(Name, Ids.size() + 1);
    OS << Key << "=(" << Entry->second << ')';
    if (IsNew)
      OS << ' ' << (Name.trim(' ').empty() ? "???" : printable(Name));
    OS << '\n';
  }

private:
  StringMap<size_t> Ids;
};

class BlockWriter {
public:
  BlockWriter(const Profile &P, raw_ostream &OS) : P(P), OS(OS) {
    for (const Function &F : P.Functions)
      Names.push_back(F.Name);
    Names = distinctNames(P, std::move(Names));
  }

  void write(size_t Index, Block &B) {
    const bool IsRoot = Index == P.Functions.size();
    const Function NoFunction;
    const Function &F = IsRoot ? NoFunction : P.Functions[Index];
    if (!IsRoot && !F.IsUsed)
      return;
    OS << '\n';
    Files.write("fl", CurrentFile = F.File, OS);
    Functions.write("fn", IsRoot ? StringRef("(root)") : Names[Index], OS);

    // Any amount that no line accounts for is put on the function's first line.
    uint64_t Self = F.Self[P.Ranking];
    for (const SourceLine *Line : B.Lines) {
      switchFile(Line->File);
      OS << Line->Line << ' ' << take(Self, Line->Self[P.Ranking]) << '\n';
    }
    for (const auto &[Line, Amount] : B.SelfByLine)
      OS << Line << ' ' << take(Self, Amount) << '\n';
    for (const LineCall *Call : B.LineCalls) {
      CallCost &Rest = B.Callees[Call->Callee];
      switchFile(P.Lines[Call->Line].File);
      writeCall(P.Lines[Call->Line].Line, Call->Callee,
                {take(Rest.Calls, Call->Calls),
                 take(Rest.Amount, Call->Inclusive[P.Ranking])});
    }
    switchFile(F.File);
    OS << F.Line << ' ' << Self << '\n';
    for (const auto &[Callee, Rest] : B.Callees)
      writeSampledCalls(F.Line, Callee, Rest);
  }

private:
  void switchFile(StringRef File) {
    if (File != CurrentFile)
      Files.write("fi", CurrentFile = File, OS);
  }

  /// Samples do not count calls, yet the format needs a count for each line. So
  /// the costliest line has all but one call for each of the others. A line for
  /// which no call is left gives its amount to the costliest too.
  void writeSampledCalls(unsigned FirstLine, uint32_t Callee, CallsTo All) {
    uint64_t Unknown = All.Amount;
    for (auto &Entry : All.ByLine)
      Entry.second = take(Unknown, Entry.second);
    if (Unknown != 0 || All.ByLine.empty())
      All.ByLine[FirstLine] += Unknown;
    std::vector<std::pair<unsigned, uint64_t>> Lines(All.ByLine.begin(),
                                                     All.ByLine.end());
    stable_sort(Lines, [](const auto &A, const auto &B) {
      return A.second > B.second;
    });
    const bool IsCounted = !P.Functions[Callee].isInside();
    for (const auto &[Line, Amount] : drop_begin(Lines))
      if (All.Calls > 1 || !IsCounted)
        writeCall(Line, Callee, {take(All.Calls, 1), take(All.Amount, Amount)});
    writeCall(Lines.front().first, Callee, All);
  }

  void writeCall(unsigned Line, uint32_t Callee, CallCost Cost) {
    if (Cost.Calls == 0 && Cost.Amount == 0)
      return;
    const Function &Target = P.Functions[Callee];
    if (Target.File != CurrentFile)
      Files.write("cfi", Target.File, OS);
    Functions.write("cfn", Names[Callee], OS);
    // An inside row has time and no count, as has a call that was open at a
    // fork or reset. With calls=0, readers would take that time as the caller's
    // own.
    OS << "calls=" << std::max<uint64_t>(Cost.Calls, 1) << ' ' << Target.Line
       << '\n'
       << Line << ' ' << Cost.Amount << '\n';
  }

  const Profile &P;
  raw_ostream &OS;
  std::vector<std::string> Names;
  NameTable Files;
  NameTable Functions;
  StringRef CurrentFile;
};

} // namespace

Error writeCallgrind(const Profile &P, raw_ostream &OS) {
  const metric::Definition &D = definitionOf(P.Ranking);
  StringRef Event = D.SelfField;
  Event.consume_front("self_");
  OS << "# callgrind format\n"
     << "version: 1\n"
     << "creator: dwell\n"
     << "cmd: " << profileName(P) << '\n';
  for (const Choice &Each : P.ChoicesInForce)
    OS << "desc: Choice: " << printable(describe(Each, P.Ranking)) << '\n';
  OS << "positions: line\n"
     << "event: " << Event << " : " << D.Title
     << (isTime(P.Ranking) ? " (ns)\n" : "\n") << "events: " << Event << '\n'
     << "summary: " << P.Total[P.Ranking] << '\n';
  std::vector<Block> Blocks = collectBlocks(P);
  BlockWriter Writer(P, OS);
  for (size_t I = 0; I != Blocks.size(); ++I)
    Writer.write(I, Blocks[I]);
  OS << "\ntotals: " << P.Total[P.Ranking] << '\n';
  return Error::success();
}

} // namespace dwell
