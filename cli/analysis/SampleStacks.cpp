#include "cli/analysis/SampleStacks.h"

#include "common/names/Names.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {
namespace {

bool isOfRuntime(StringRef Symbol) {
  if (Symbol.consume_front("dwell"))
    return !Symbol.empty() &&
           (Symbol[0] == '_' || (Symbol[0] >= 'A' && Symbol[0] <= 'Z'));
  return Symbol.consume_front("__dwell_") ||
         Symbol.consume_front("_ZN5dwell") ||
         Symbol.consume_front("_ZNK5dwell") ||
         Symbol.consume_front("_ZZN5dwell");
}

/// Clang calls each await_suspend through a function of its own making, whose
/// only line is that of the co_await.
bool isAwaitWrapper(StringRef Symbol) {
  return Symbol.contains("__await_suspend_wrapper");
}

/// Line tables alone name an inlined function without its scopes, as `get<int>`
/// for `ns::Box::get<int>()`.
bool isUnscopedNameOf(StringRef Unscoped, StringRef BareName) {
  return BareName.consume_back(shortName(Unscoped, Detail::Bare)) &&
         (BareName.empty() || BareName.take_back(2) == "::");
}

const std::string &fileOf(const SourceFrame &F) {
  return F.FunctionFile.empty() ? F.File : F.FunctionFile;
}

std::string unnamed(const SourceFrame &F, StringRef ModulePath) {
  const StringRef File = sys::path::filename(ModulePath);
  if (F.UnnamedStart)
    return (File + "+0x" + utohexstr(*F.UnnamedStart, /*LowerCase=*/true))
        .str();
  return File.empty() ? "[unknown]" : ("[" + File + "]").str();
}

bool isPartOfLibc(const Module &M) {
  const StringRef File = sys::path::filename(M.Path);
  return File == "libc.so.6" || File == "libpthread.so.0";
}

using Level = SampleStack::Level;

/// Folds a call onto an earlier one from the same caller, if no function is on
/// the path only between the two. Inclusive times stay as they are.
std::vector<Level> foldRecursion(ArrayRef<Level> Levels) {
  std::vector<Level> Path;
  SmallDenseSet<uint32_t, 32> Seen;
  // The position of the last function that was new to the path.
  size_t Newest = 0;
  for (const Level &Each : Levels) {
    if (Seen.insert(Each.Function).second)
      Newest = Path.size();
    for (size_t I = Path.size(); I-- > std::max<size_t>(Newest, 1);)
      if (Path[I].Function == Each.Function &&
          Path[I - 1].Function == Path.back().Function) {
        Path.resize(I);
        break;
      }
    Path.push_back(Each);
  }
  return Path;
}

} // namespace

ArrayRef<Level> SampleStack::innermostFrame() const {
  for (size_t I = Levels.size(); I-- != 0;)
    if (Levels[I].Function == Levels[I].Host)
      return ArrayRef<Level>(Levels).drop_front(I);
  return {};
}

bool mayBeSameFile(StringRef A, StringRef B) {
  return A.empty() || B.empty() ||
         sys::path::filename(A) == sys::path::filename(B);
}

SampleStacks::SampleStacks(const Profile &P, std::vector<Function> *Growing)
    : P(P), Growing(Growing) {
  for (uint32_t I = 0; I != P.Functions.size(); ++I)
    if (const Function &F = P.Functions[I]; F.isInside())
      Inside.try_emplace(keyOf(F), I);
    else if (!F.IsDynamic && (!F.isExternal() || !F.File.empty()))
      Profiled[nameOf(F.Symbol)].push_back(I);
}

/// An inlined function is known by its place in the source, since it may have
/// only a short name such as `size`. A library function is known by its module,
/// and by its file where debug information tells `static` ones apart.
SampleStacks::InsideKey SampleStacks::keyOf(const Function &F) {
  if (F.Kind == FunctionKind::Inlined)
    return {F.Kind, F.Symbol, F.File, F.Line, ""};
  return {F.Kind, F.Symbol, F.Line != 0 ? F.File : "", 0, F.Module};
}

const std::string &SampleStacks::nameOf(StringRef Symbol) {
  const auto [It, IsNew] = Names.try_emplace(Symbol);
  if (IsNew)
    It->second = readableName(originalSymbol(Symbol), "");
  return It->second;
}

bool SampleStacks::isFrameOf(const Frame &F, uint32_t FunctionIndex) {
  const Function &Candidate = P.Functions[FunctionIndex];
  if (Candidate.IsDynamic || Candidate.isInside() || F.Symbol.empty())
    return false;
  if (nameOf(F.Symbol) == nameOf(Candidate.Symbol))
    return !Candidate.IsLocal || mayBeSameFile(fileOf(F), Candidate.File);
  // The symbol of code that was not inlined may be an alias of the function's.
  if (F.Caller == NoIndex)
    return F.FunctionLine != 0 && F.FunctionLine == Candidate.Line &&
           F.FunctionFile == Candidate.File &&
           Profiled.count(nameOf(F.Symbol)) == 0;
  if (!mayBeSameFile(fileOf(F), Candidate.File) ||
      StringRef(F.Symbol).take_front(2) == "_Z")
    return false;
  const auto [It, IsNew] = BareNames.try_emplace(FunctionIndex);
  if (IsNew)
    It->second = shortName(Candidate.Name, Detail::Bare);
  return isUnscopedNameOf(F.Symbol, It->second);
}

uint32_t SampleStacks::profiledFunctionOf(const Frame &F,
                                          StringRef ModulePath) {
  const auto It = Profiled.find(nameOf(F.Symbol));
  if (It == Profiled.end())
    return NoIndex;
  // Several modules may each define a function of this name.
  uint32_t Found = NoIndex;
  for (const uint32_t Index : It->second) {
    if (!isFrameOf(F, Index))
      continue;
    if (P.Functions[Index].Module == ModulePath)
      return Index;
    if (Found == NoIndex || P.Functions[Index].File == fileOf(F))
      Found = Index;
  }
  return Found;
}

uint32_t SampleStacks::insideFunction(FunctionKind Kind, const SourceFrame &F,
                                      const std::string &ModulePath) {
  Function New;
  New.Kind = Kind;
  New.Symbol = F.Symbol.empty() ? unnamed(F, ModulePath) : F.Symbol;
  New.File = fileOf(F);
  New.Line = F.FunctionLine;
  New.Module = ModulePath;
  New.IsLocal = Kind == FunctionKind::Inlined;
  const auto [It, IsNew] = Inside.try_emplace(keyOf(New), NoIndex);
  if (IsNew && Growing) {
    New.Name =
        F.Symbol.empty() ? New.Symbol : readableName(New.Symbol, New.File);
    It->second = Growing->size();
    Growing->push_back(std::move(New));
  }
  return It->second;
}

uint32_t SampleStacks::insideFunction(FunctionKind Kind, const Frame &F,
                                      uint32_t ModuleIndex, uint32_t Host) {
  const auto [It, IsNew] =
      InsideByFrame.try_emplace({&F, ModuleIndex, static_cast<uint8_t>(Kind)});
  if (IsNew)
    It->second = insideFunction(Kind, F,
                                ModuleIndex == NoIndex
                                    ? P.Functions[Host].Module
                                    : P.Places->modules()[ModuleIndex].Path);
  return It->second;
}

Level SampleStacks::mark(const char *Name, const char *ModulePath) {
  SourceFrame Own;
  Own.Symbol = Name;
  const uint32_t Index = insideFunction(FunctionKind::Library, Own, ModulePath);
  return {Index, nullptr, Index};
}

const Module &SampleStacks::moduleOf(const Named &Code) const {
  static const Module NoModule;
  return Code.ModuleIndex == NoIndex ? NoModule
                                     : P.Places->modules()[Code.ModuleIndex];
}

std::vector<const SampleStacks::Named *>
SampleStacks::framesOf(const Sample &S) {
  std::vector<const Named *> All;
  for (const uint32_t Index : P.Places->placesOf(S)) {
    const auto [It, IsNew] = ByPlace.try_emplace(Index);
    if (const Place &At = P.Places->places()[Index]; IsNew)
      It->second = {At.Module, P.Places->framesOf(At)};
    All.push_back(&It->second);
  }
  if (S.End != StackEnd::Start || All.size() < 2)
    return All;
  // An entry point calls libc, which calls `main` or a thread's function.
  const auto Entry = All.rbegin();
  const auto First = std::find_if(Entry + 1, All.rend(), [&](const Named *F) {
    return !isPartOfLibc(moduleOf(*F));
  });
  if (First != Entry + 1 && First != All.rend())
    All.erase(First.base(), All.end());
  return All;
}

void SampleStacks::addLevels(uint32_t Host, ArrayRef<const Frame *> Frames,
                             uint32_t ModuleIndex, std::vector<Level> &Levels) {
  Levels.push_back({Host, Frames.back(), Host});
  for (const Frame *F : reverse(Frames.drop_back()))
    if (!isAwaitWrapper(F->Symbol))
      Levels.push_back(
          {insideFunction(FunctionKind::Inlined, *F, ModuleIndex, Host), F,
           Host});
}

void SampleStacks::addLibraryLevels(const Named &Code,
                                    std::vector<Level> &Levels) {
  if (!Code.hasSymbol()) {
    const Module &In = moduleOf(Code);
    const uint32_t Index =
        insideFunction(FunctionKind::Library,
                       Code.Frames.empty() ? Frame() : *Code.Frames.back(),
                       In.Map ? "" : In.Path);
    Levels.push_back({Index, nullptr, Index});
  } else if (!isOfRuntime(Code.Frames.back()->Symbol)) {
    addLevels(insideFunction(FunctionKind::Library, *Code.Frames.back(),
                             Code.ModuleIndex),
              Code.Frames, Code.ModuleIndex, Levels);
  }
}

bool SampleStacks::addProfiledLevels(uint32_t Owner, const Named &Code,
                                     SampleStack &Stack) {
  // A kept function is a context even where it is inlined.
  const ArrayRef<const Frame *> Frames = Code.Frames;
  if (const size_t Own =
          find_if(Frames,
                  [&](const Frame *F) { return isFrameOf(*F, Owner); }) -
          Frames.begin();
      Own != Frames.size()) {
    addLevels(Owner, Frames.take_front(Own + 1), Code.ModuleIndex,
              Stack.Levels);
    Stack.FirstInside = 1;
    return true;
  }
  if (const uint32_t Host =
          profiledFunctionOf(*Frames.back(), moduleOf(Code).Path);
      Host != NoIndex) {
    // The frame is that of an external's caller, whose line has a call
    // sample. Or it lies just outside the probes of a caller or callee, which
    // gave its time to this context, so it makes no inside row. Under
    // --focus, though, an inside row may have become the context.
    if (!P.Functions[Owner].isExternal())
      addLevels(Host, Frames, Code.ModuleIndex, Stack.Levels);
    Stack.FirstInside = P.Functions[Owner].isInside() ? 1 : Stack.Levels.size();
    return true;
  }
  return false;
}

SampleStack SampleStacks::resolve(uint32_t Owner, const Sample &S) {
  const std::vector<const Named *> All = framesOf(S);
  SampleStack Stack;
  // The frames before this one are those of library functions.
  size_t Index = 0;
  for (; Index != All.size(); ++Index) {
    const Named &Code = *All[Index];
    if (!Code.hasSymbol()) {
      // The runtime knows a profiled function's frame without its name. In an
      // older dump, unnamed code of the program is most likely one.
      if (Index + 1 == All.size() && S.End <= StackEnd::ProfiledThenCut &&
          (Index != 0 || moduleOf(Code).IsProgram))
        break;
      continue;
    }
    if (addProfiledLevels(Owner, Code, Stack))
      break;
    if (Index == 0 && isOfRuntime(Code.Frames.back()->Symbol)) {
      Stack.IsProbe = true;
      return Stack;
    }
  }
  if (Index == All.size() && S.End == StackEnd::Cut)
    Stack.Levels.push_back(mark(CutShortName, ""));
  while (Index-- != 0)
    addLibraryLevels(*All[Index], Stack.Levels);
  return Stack;
}

const SampleStack &SampleStacks::of(const Sample &S) {
  const uint32_t Owner = P.Contexts[S.Context].Function;
  const auto [It, IsNew] =
      Known.try_emplace({Owner, S.Place, S.Callers, S.End});
  if (IsNew)
    It->second = resolve(Owner, S);
  return It->second;
}

SampleStack SampleStacks::shownOf(const Sample &S) {
  const SampleStack &Whole = of(S);
  if (Whole.IsProbe)
    return Whole;
  if (const uint32_t Owner = P.Contexts[S.Context].Function;
      Whole.Levels.empty())
    return {{{Owner, nullptr, Owner}}, /*FirstInside=*/1};
  return withoutHidden(Whole);
}

const SampleStack &SampleStacks::of(const LineWork &Work) {
  const uint32_t Owner = P.Contexts[Work.Context].Function;
  const auto [It, IsNew] = KnownWork.try_emplace({Owner, Work.Frame});
  if (IsNew && Work.Frame != NoIndex)
    addProfiledLevels(Owner, {NoIndex, P.Places->framesFrom(Work.Frame)},
                      It->second);
  return It->second;
}

SampleStack SampleStacks::shownOf(const LineWork &Work) {
  return withoutHidden(of(Work));
}

SampleStack SampleStacks::withoutHidden(const SampleStack &Whole) const {
  const auto IsShown = [&](uint32_t Index) {
    return Index != NoIndex && !P.Functions[Index].IsHidden;
  };
  SampleStack Shown;
  for (size_t I = 0; I != Whole.Levels.size(); ++I)
    if (const Level &Each = Whole.Levels[I];
        IsShown(Each.Function) && IsShown(Each.Host)) {
      Shown.Levels.push_back(Each);
      Shown.FirstInside += I < Whole.FirstInside;
    }
  return Shown;
}

std::vector<Level> SampleStacks::levelsAbove(const Sample &S) {
  const Context *Own = &P.Contexts[S.Context];
  const std::vector<Level> &Below = of(S).Levels;
  std::vector<Level> Levels;
  if (Below.empty() || Below.front().Function != Own->Function ||
      P.Functions[Own->Function].isExternal())
    return Levels;
  // The runtime begins a stack at a frame that is a profiled function's own.
  const Named &Code = *framesOf(S).back();
  const auto First = find(Code.Frames, Below.front().At);
  if (First == Code.Frames.end())
    return Levels;
  ArrayRef<const Frame *> Rest =
      ArrayRef<const Frame *>(Code.Frames)
          .drop_front(First - Code.Frames.begin() + 1);
  // Each context above takes the frames up to its own.
  for (size_t Count = 1; Count <= Rest.size() && Own->Parent != NoIndex;
       ++Count) {
    const Context &Above = P.Contexts[Own->Parent];
    if (!isFrameOf(*Rest[Count - 1], Above.Function))
      continue;
    std::vector<Level> Outer;
    addLevels(Above.Function, Rest.take_front(Count), Code.ModuleIndex, Outer);
    Levels.insert(Levels.begin(), Outer.begin(), Outer.end());
    Rest = Rest.drop_front(std::exchange(Count, 0));
    Own = &Above;
  }
  return Levels;
}

std::vector<Level> SampleStacks::insidePathOf(const Sample &S) {
  const SampleStack &Stack = of(S);
  std::vector<Level> Path = foldRecursion(
      ArrayRef<Level>(Stack.Levels).drop_front(Stack.FirstInside));
  if (S.Kind != SampleKind::Program)
    Path.push_back(mark(KernelName, KernelName));
  return Path;
}

std::vector<Level> SampleStacks::insidePathOf(const LineWork &Work) {
  const SampleStack &Stack = of(Work);
  return foldRecursion(
      ArrayRef<Level>(Stack.Levels).drop_front(Stack.FirstInside));
}

} // namespace dwell
