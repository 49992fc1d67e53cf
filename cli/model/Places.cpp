#include "cli/model/Places.h"

#include "llvm/ADT/STLExtras.h"

#include <tuple>

using namespace llvm;

namespace dwell {
namespace {

auto identityOf(const Module &M) {
  // A copy of a file has another time of change, and the same build id.
  const bool HasId = !M.BuildId.empty();
  return std::make_tuple(StringRef(M.Path), StringRef(M.BuildId),
                         HasId ? 0 : M.Size, HasId ? 0 : M.ModifiedNs,
                         M.Map ? M.Map->Pid : 0);
}

void append(std::string &Key, uint64_t Number) {
  Key.append(std::to_string(Number)) += ':';
}

void append(std::string &Key, StringRef Text) {
  append(Key, Text.size());
  Key.append(Text);
}

template <typename... Parts> std::string keyOf(const Parts &...Each) {
  std::string Key;
  (append(Key, Each), ...);
  return Key;
}

std::string keyOfModule(const Module &M) {
  return std::apply([](const auto &...Each) { return keyOf(Each...); },
                    identityOf(M));
}

} // namespace

uint64_t hashOf(const Module &M) { return hash_value(identityOf(M)); }

SampleSums::Key SampleSums::keyOf(const Sample &S) {
  return {S.Context, S.Place, S.Callee, S.Callers,
          unsigned(S.Kind) << 16 | unsigned(S.End) << 8 | unsigned(S.Role)};
}

void SampleSums::add(const Sample &New) {
  const auto [It, IsNew] = Indexes.try_emplace(keyOf(New), Samples.size());
  if (IsNew) {
    Samples.push_back(New);
    return;
  }
  Samples[It->second].Count += New.Count;
  Samples[It->second].Ns += New.Ns;
}

uint32_t SampleSums::find(const Sample &Like) const {
  const auto It = Indexes.find(keyOf(Like));
  return It == Indexes.end() ? NoIndex : It->second;
}

uint32_t PlaceTable::add(const Module &New) {
  const auto [It, IsNew] =
      ModuleIndexes.try_emplace(keyOfModule(New), Modules.size());
  if (IsNew)
    Modules.push_back(New);
  // The result must not depend on the order in which dumps are read.
  Module &Known = Modules[It->second];
  Known.Size = std::max(Known.Size, New.Size);
  Known.ModifiedNs = std::max(Known.ModifiedNs, New.ModifiedNs);
  Known.IsProgram |= New.IsProgram;
  if (New.Map && (!Known.Map || Known.Map->SeenNs < New.Map->SeenNs))
    Known.Map = New.Map;
  return It->second;
}

uint32_t PlaceTable::add(const Frame &New) {
  const auto [It, IsNew] = FrameIndexes.try_emplace(
      keyOf(New.Caller, New.Symbol, New.File, New.Line, New.FunctionFile,
            New.FunctionLine, New.UnnamedStart.value_or(UINT64_MAX)),
      Frames.size());
  if (IsNew)
    Frames.push_back(New);
  return It->second;
}

uint32_t PlaceTable::add(uint32_t ModuleIndex, uint64_t Address) {
  if (ModuleIndex == NoIndex)
    Address = 0;
  const auto [It, IsNew] =
      PlaceIndexes.try_emplace({ModuleIndex, Address}, Places.size());
  if (IsNew)
    Places.push_back({ModuleIndex, Address, NoIndex});
  return It->second;
}

uint32_t PlaceTable::add(StackLink New) {
  const auto [It, IsNew] =
      StackIndexes.try_emplace({New.Caller, New.Place}, Stacks.size());
  if (IsNew)
    Stacks.push_back(New);
  return It->second;
}

uint32_t PlaceTable::find(uint32_t ModuleIndex, uint64_t Address) const {
  const auto It =
      PlaceIndexes.find({ModuleIndex, ModuleIndex == NoIndex ? 0 : Address});
  return It == PlaceIndexes.end() ? NoIndex : It->second;
}

void PlaceTable::name(uint32_t PlaceIndex, uint32_t FrameIndex) {
  if (Places[PlaceIndex].Frame == NoIndex)
    Places[PlaceIndex].Frame = FrameIndex;
}

void PlaceTable::name(uint32_t PlaceIndex,
                      ArrayRef<SourceFrame> InnermostFirst) {
  uint32_t Caller = NoIndex;
  for (const SourceFrame &Each : reverse(InnermostFirst))
    Caller = add(Frame{Each, Caller});
  name(PlaceIndex, Caller);
}

bool PlaceTable::hasNames() const {
  return any_of(Places, [](const Place &At) { return At.Frame != NoIndex; });
}

void PlaceTable::copyNames(const PlaceTable &Other) {
  std::vector<uint32_t> TheirModules;
  for (const Module &Each : Modules) {
    const auto It = Other.ModuleIndexes.find(keyOfModule(Each));
    TheirModules.push_back(It == Other.ModuleIndexes.end() ? NoIndex
                                                           : It->second);
  }
  for (uint32_t I = 0; I != Places.size(); ++I) {
    if (Places[I].Module == NoIndex)
      continue;
    const auto It = Other.PlaceIndexes.find(
        {TheirModules[Places[I].Module], Places[I].Address});
    if (It == Other.PlaceIndexes.end())
      continue;
    std::vector<SourceFrame> Names;
    for (const Frame *Each : Other.framesOf(Other.Places[It->second]))
      Names.push_back(*Each);
    name(I, Names);
  }
}

std::vector<const Frame *> PlaceTable::framesFrom(uint32_t Innermost) const {
  std::vector<const Frame *> Chain;
  for (uint32_t I = Innermost; I != NoIndex; I = Frames[I].Caller)
    Chain.push_back(&Frames[I]);
  return Chain;
}

std::vector<uint32_t> PlaceTable::placesOf(const Sample &S) const {
  std::vector<uint32_t> Chain{S.Place};
  for (uint32_t I = S.Callers; I != NoIndex; I = Stacks[I].Caller)
    Chain.push_back(Stacks[I].Place);
  return Chain;
}

void PlaceTable::markPlaces(ArrayRef<Sample> Samples,
                            BitVector &Sampled) const {
  for (const Sample &Each : Samples)
    for (const uint32_t Index : placesOf(Each))
      Sampled.set(Index);
}

bool PlaceTable::isBefore(const Sample &A, const Sample &B) const {
  StackLink OfA{A.Callers, A.Place}, OfB{B.Callers, B.Place};
  for (; OfA.Place == OfB.Place && OfA.Caller != OfB.Caller;
       OfA = Stacks[OfA.Caller], OfB = Stacks[OfB.Caller])
    if (OfA.Caller == NoIndex || OfB.Caller == NoIndex)
      return OfA.Caller == NoIndex;
  if (OfA.Place != OfB.Place)
    return isBefore(OfA.Place, OfB.Place);
  return std::tie(A.Kind, A.End, A.Role) < std::tie(B.Kind, B.End, B.Role);
}

bool PlaceTable::isBefore(uint32_t PlaceA, uint32_t PlaceB) const {
  const Place &A = Places[PlaceA], &B = Places[PlaceB];
  if (A.Module == B.Module)
    return A.Address < B.Address;
  if (A.Module == NoIndex || B.Module == NoIndex)
    return A.Module == NoIndex;
  return isModuleBefore(A.Module, B.Module);
}

bool PlaceTable::isModuleBefore(uint32_t ModuleA, uint32_t ModuleB) const {
  return identityOf(Modules[ModuleA]) < identityOf(Modules[ModuleB]);
}

bool PlaceTable::isFrameBefore(uint32_t FrameA, uint32_t FrameB) const {
  const auto FieldsOf = [&](uint32_t Index) {
    const Frame &F = Frames[Index];
    return std::tie(F.Line, F.FunctionLine, F.Symbol, F.File, F.FunctionFile,
                    F.UnnamedStart);
  };
  for (; FrameA != FrameB;
       FrameA = Frames[FrameA].Caller, FrameB = Frames[FrameB].Caller) {
    if (FrameA == NoIndex || FrameB == NoIndex)
      return FrameA == NoIndex;
    if (FieldsOf(FrameA) != FieldsOf(FrameB))
      return FieldsOf(FrameA) < FieldsOf(FrameB);
  }
  return false;
}

} // namespace dwell
