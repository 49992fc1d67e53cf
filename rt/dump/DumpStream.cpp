#include "rt/dump/DumpStream.h"

#include "rt/dump/PerfMap.h"

namespace dwell {

JsonLines &DumpStream::record(Text Kind) {
  endLists();
  return Out.begin("record", Kind);
}

void DumpStream::beginList(Text Kind, Text Flag) {
  if (!(ListKind == Kind))
    endLists();
  ListKind = Kind;
  if (NumLists++) {
    Out.raw(',');
  } else {
    Out.begin("record", Kind);
    if (Flag.Size)
      Out.flag(Flag);
    Out.key(Kind).raw('[');
  }
  Separator = '[';
}

void DumpStream::addNumber(int64_t Value) {
  Out.raw(Separator).number(Value);
  Separator = ',';
}

void DumpStream::endList() {
  Out.raw(']');
  if (NumLists == format::RowsPerRecord)
    endLists();
}

void DumpStream::endLists() {
  if (NumLists)
    Out.raw(']').end();
  NumLists = 0;
}

void DumpStream::addSpread(const SpreadView &Seen) {
  Out.field("min_ns", Seen.ShortestNs)
      .field("max_ns", Seen.LongestNs)
      .key("histogram");
  Out.raw('[');
  Text Before = "[";
  for (unsigned I = 0; I < format::NumBuckets; ++I)
    if (Seen.Buckets[I]) {
      Out.raw(Before).number(I).raw(',');
      Out.number(static_cast<int64_t>(Seen.Buckets[I])).raw(']');
      Before = ",[";
    }
  Out.raw(']');
}

int64_t DumpStream::indexOf(const Site &Each) {
  if (Each.LastDump == Number)
    return Each.DumpIndex;
  if (&Each == &NoPhaseSite || &Each == &UnknownPhaseSite)
    return &Each == &NoPhaseSite ? format::NoPhase : format::UnknownPhase;
  if (Each.isPhase())
    addPath(Each);
  else
    addSite(Each);
  if (Each.isLine())
    addOtherLines(Each);
  return Each.DumpIndex;
}

void DumpStream::addFrame(WorkFrame &Each) {
  Each.LastDump = Number;
  Each.DumpIndex = NumFrames++;
  record("frame")
      .field("symbol", Each.Symbol->text())
      .field("file", Each.File->text())
      .field("line", int64_t{Each.Line})
      .field("function_file", Each.FunctionFile->text())
      .field("function_line", int64_t{Each.FunctionLine});
  if (Each.Caller)
    Out.field("caller", int64_t{Each.Caller->DumpIndex});
  Out.end();
}

/// It uses no recursion, since it may run on a small stack.
int64_t DumpStream::indexOf(WorkFrame &Each) {
  while (Each.LastDump != Number) {
    WorkFrame *Outermost = &Each;
    while (Outermost->Caller && Outermost->Caller->LastDump != Number)
      Outermost = Outermost->Caller;
    addFrame(*Outermost);
  }
  return Each.DumpIndex;
}

/// A forked child writes those that it inherited too, since only the reader
/// knows in which files its samples fell.
void DumpStream::addSources() {
  for (uint32_t I = 0, Count = TheSources.size(); I != Count; ++I)
    if (const Site *Each = TheSources.at(I)->load())
      record("source")
          .field("file", Each->File->text())
          .field("md5", Each->FileDigest->text())
          .end();
}

void DumpStream::addSite(const Site &Each) {
  if (NumSites == 0)
    addSources();
  Module *Home = Each.Home.load();
  const int64_t HomeIndex = Home ? indexOf(*Home) : -1;
  Each.LastDump = Number;
  Each.DumpIndex = NumSites++;
  record("site")
      .field("kind", Each.isLine()       ? "line"
                     : Each.isExternal() ? "external"
                                         : "function")
      .field("symbol", Each.Symbol->text());
  if (Each.File && Each.File->Size)
    Out.field("file", Each.File->text());
  if (Each.Line)
    Out.field("line", int64_t{Each.Line});
  if (const uint32_t Count = Each.LineCount.load())
    Out.field("end_line", int64_t{Each.Line} + Count - 1);
  if (Each.IsLocal)
    Out.flag("local");
  if (Each.IsDynamic || Each.Kind == SiteKind::Await)
    Out.flag("dynamic");
  if (Each.HasBriefPath.load())
    Out.flag("brief");
  if (Each.CountsWork.load())
    Out.flag("work");
  if (Each.FileDigest)
    Out.field("md5", Each.FileDigest->text());
  if (Home)
    Out.field("module", HomeIndex);
  Out.end();
}

/// Writes the lines that share a function with \p Line, so that a reader sees
/// those that were never hit. They have consecutive numbers.
void DumpStream::addOtherLines(const Site &Line) {
  constexpr uint32_t Directions[] = {1, UINT32_MAX};
  for (const uint32_t Step : Directions)
    for (uint32_t I = Line.Number + Step; I < NumInheritedSites; I += Step) {
      const Site &Each = *allSites().at(I);
      if (Each.Symbol != Line.Symbol || Each.isPhase())
        break;
      if (Each.LastDump != Number)
        addSite(Each);
    }
}

/// It writes the outermost missing path each time round, since the stack may be
/// too small for a recursion.
void DumpStream::addPath(const Site &Path) {
  while (Path.LastDump != Number) {
    const Site *Next = &Path, *Around;
    while ((Around = phaseAround(*Next)) && Around->LastDump != Number)
      Next = Around;
    Next->LastDump = Number;
    Next->DumpIndex = NumPaths++;
    record("phase_path")
        .field("parent", Around ? int64_t{Around->DumpIndex} : -1)
        .field("name", Next->Symbol->text())
        .end();
  }
}

int64_t DumpStream::indexOf(Module &Each) {
  if (Each.LastDump == Number)
    return Each.DumpIndex;
  Each.LastDump = Number;
  record("module");
  if (&Each == &GeneratedCode)
    describeGeneratedCode(Out);
  else
    Out.field("path", Each.File->text())
        .field("build_id", Each.BuildId->text())
        .field("size", Each.Size)
        .field("modified_ns", Each.ModifiedNs);
  if (Each.IsProgram)
    Out.flag("program");
  Out.end();
  return Each.DumpIndex = NumModules++;
}

/// It writes the outermost missing link each time round, as addPath does.
int64_t DumpStream::indexOf(StackLink &Each) {
  while (Each.LastDump != Number) {
    StackLink *Next = &Each;
    while (Next->Caller && Next->Caller->LastDump != Number)
      Next = Next->Caller;
    uint64_t Columns[format::NumStackColumns];
    Columns[format::StackCaller] =
        Next->Caller ? int64_t{Next->Caller->DumpIndex} : -1;
    Columns[format::StackModule] = indexOf(*Next->Call.In);
    Columns[format::StackAddress] = Next->Call.Address;
    addList("stacks", Columns);
    Next->LastDump = Number;
    Next->DumpIndex = NumStacks++;
  }
  return Each.DumpIndex;
}

int64_t DumpStream::indexOf(const Name &Each) {
  if (Each.LastDump != Number) {
    Each.LastDump = Number;
    Each.DumpIndex = NumTexts++;
    record("text").field("text", Each.text()).end();
  }
  return Each.DumpIndex;
}

} // namespace dwell
