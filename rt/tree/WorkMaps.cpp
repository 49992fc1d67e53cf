#include "rt/tree/WorkMaps.h"

#include "rt/support/Leb128.h"
#include "rt/support/Memory.h"
#include "rt/support/Trie.h"

namespace dwell {
namespace {

Atomic<WorkMap *> TheMaps;

auto hasHash(uint64_t Hash) {
  return [Hash](const WorkMap &Each) { return Each.Hash == Hash; };
}

/// A sum can be negative while its function is between two counters.
uint64_t timesOf(uint64_t Value) {
  return static_cast<int64_t>(Value) < 0 ? 0 : Value;
}

bool addModel(const Name &Words) {
  WorkModel *Fresh = nullptr;
  for (Atomic<WorkModel *> *Link = &TheWorkModels;;) {
    if (WorkModel *Known = Link->load()) {
      if (Known->Words == &Words)
        return true;
      Link = &Known->Next;
      continue;
    }
    if (!Fresh)
      Fresh = static_cast<WorkModel *>(allocateForever(sizeof(WorkModel)));
    if (!Fresh)
      return false;
    Fresh->Words = &Words;
    Link->replace(nullptr, Fresh);
  }
}

class MapReader {
public:
  explicit MapReader(const abi::WorkMap &Compiled)
      : Compiled(Compiled), At(Compiled.bytes()) {}

  /// \p Into is followed by room for its frames. Returns false if memory ran
  /// out.
  bool copyTo(WorkMap &Into) {
    Into.Hash = Compiled.Hash;
    Into.NumCounters = Compiled.NumCounters;
    Into.NumSums = Compiled.NumSums;
    Into.NumFrames = Compiled.NumFrames;
    const Name *Model = text();
    for (uint32_t I = 0; I != Into.NumFrames; ++I) {
      WorkFrame &Frame = Into.frames()[I];
      const uint32_t Caller = number();
      Frame.Caller = Caller ? &Into.frames()[Caller - 1] : nullptr;
      Frame.Symbol = text();
      Frame.File = text();
      Frame.Line = number();
      Frame.FunctionFile = text();
      Frame.FunctionLine = number();
    }
    const uint8_t *End = Compiled.bytes() + Compiled.NumBytes;
    auto *Copy = static_cast<uint8_t *>(allocateForever(End - At, 1));
    Into.Formulas = Copy;
    while (Copy && At != End)
      *Copy++ = *At++;
    return Copy && !RanOut && addModel(*Model);
  }

private:
  uint32_t number() { return static_cast<uint32_t>(takeLeb128(At)); }

  const Name *text() {
    const Name *Read = internName(Compiled.Texts.get() + number());
    RanOut |= !Read;
    return Read;
  }

  const abi::WorkMap &Compiled;
  const uint8_t *At;
  bool RanOut = false;
};

} // namespace

const uint8_t *WorkMap::deriveSums(uint64_t *Values) const {
  const uint8_t *At = Formulas;
  for (uint32_t I = 0; I != NumSums; ++I) {
    uint64_t Sum = 0;
    for (uint64_t NumTerms = takeLeb128(At); NumTerms; --NumTerms) {
      const uint64_t Term = takeLeb128(At);
      Sum += Term % 2 ? -Values[Term / 2] : Values[Term / 2];
    }
    Values[NumCounters + I] = Sum;
  }
  return At;
}

uint64_t WorkMap::workOf(uint64_t *Values) const {
  const uint8_t *At = deriveSums(Values);
  uint64_t Work = 0;
  for (uint32_t I = 0; I != NumCounters + NumSums; ++I) {
    Work += timesOf(Values[I]) * takeLeb128(At);
    const uint64_t Bytes = takeLeb128(At);
    At += Bytes;
  }
  return Work;
}

void WorkMap::addToLines(uint64_t *Values, LineWork *Lines) const {
  const uint8_t *At = deriveSums(Values);
  for (uint32_t I = 0; I != NumCounters + NumSums; ++I) {
    takeLeb128(At);
    const uint64_t Bytes = takeLeb128(At), Times = timesOf(Values[I]);
    const uint8_t *End = At + Bytes;
    while (Times && At != End) {
      LineWork &Line = Lines[takeLeb128(At)];
      Line.Work += Times * takeLeb128(At);
      Line.Calls += Times * takeLeb128(At);
    }
    At = End;
  }
}

WorkMap *findWorkMap(uint64_t Hash) {
  return findInTrie(TheMaps, Hash, hasHash(Hash));
}

WorkMap *internWorkMap(const abi::WorkMap &Compiled) {
  if (WorkMap *Known = findWorkMap(Compiled.Hash))
    return Known;
  auto *Fresh = static_cast<WorkMap *>(allocateForever(
      sizeof(WorkMap) + Compiled.NumFrames * sizeof(WorkFrame)));
  if (!Fresh || !MapReader(Compiled).copyTo(*Fresh))
    return nullptr;
  return addToTrie(TheMaps, Fresh->Hash, *Fresh, hasHash(Fresh->Hash));
}

} // namespace dwell
