// The instructions at which samples were taken, the calls that led there, and
// their names. Equal ones from several dumps are one.

#ifndef DWELL_CLI_MODEL_PLACES_H
#define DWELL_CLI_MODEL_PLACES_H

#include "cli/model/Index.h"
#include "cli/model/Module.h"
#include "rt/abi/DumpFormat.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <vector>

namespace dwell {

/// One function that was running at a place.
struct Frame : SourceFrame {
  /// The frame that it was inlined into, which comes earlier, or NoIndex.
  uint32_t Caller = NoIndex;
};

struct Place {
  /// NoIndex if the instruction is not known. Address is then 0.
  uint32_t Module = NoIndex;
  uint64_t Address = 0;
  /// The innermost frame, or NoIndex if the place has not been named.
  uint32_t Frame = NoIndex;
};

/// A call that was on a stack, and a link to the calls above it.
struct StackLink {
  /// It comes earlier, or is NoIndex.
  uint32_t Caller = NoIndex;
  uint32_t Place = NoIndex;
};

using format::CallRole;
using format::SampleKind;
using format::StackEnd;

/// The samples of one kind that one context had at one place, with one stack.
///
/// A sample's stack reaches up to the frame of its context. The frames above
/// that are *call samples*, each of one call from one context to another.
struct Sample {
  /// In a Track, this and the next are indexes of rows.
  uint32_t Context = NoIndex;
  /// For a call sample, the context in which its callee is first on the stack.
  /// For another one in a Track, the row whose time it is if that was not
  /// current: one on a brief path, or the path that was unknown to the probes.
  uint32_t Callee = NoIndex;
  uint32_t Place = NoIndex;
  SampleKind Kind = SampleKind::Program;
  uint64_t Count = 0;
  uint64_t Ns = 0;
  /// The index in PlaceTable::stacks() of the call above Place, or NoIndex.
  uint32_t Callers = NoIndex;
  StackEnd End = StackEnd::Profiled;
  CallRole Role = CallRole::First;

  bool isOfInstruction() const { return format::isOfInstruction(Kind); }
  bool isOfCall() const { return format::isOfCall(Kind); }
  bool isCutShort() const {
    return End == StackEnd::Cut || End == StackEnd::ProfiledThenCut;
  }
};

/// Adds up the samples that differ only in their counts and times.
class SampleSums {
public:
  void add(const Sample &New);
  /// Returns the index of the sum that \p Like would be added to, or NoIndex.
  uint32_t find(const Sample &Like) const;
  const std::vector<Sample> &all() const { return Samples; }

private:
  std::vector<Sample> Samples;
  using Key = std::tuple<uint32_t, uint32_t, uint32_t, uint32_t, uint32_t>;
  static Key keyOf(const Sample &S);
  llvm::DenseMap<Key, uint32_t> Indexes;
};

/// Equal modules have equal hashes, whichever table holds them.
uint64_t hashOf(const Module &M);

/// Each function that adds something returns its index.
class PlaceTable {
public:
  uint32_t add(const Module &New);
  uint32_t add(const Frame &New);
  uint32_t add(uint32_t ModuleIndex, uint64_t Address);
  uint32_t add(StackLink New);

  /// Returns NoIndex for a place that has not been added.
  uint32_t find(uint32_t ModuleIndex, uint64_t Address) const;

  /// A place keeps the first name that it is given.
  void name(uint32_t PlaceIndex, uint32_t FrameIndex);
  void name(uint32_t PlaceIndex, llvm::ArrayRef<SourceFrame> InnermostFirst);

  /// Whether any place has been named. The frames of work name none.
  bool hasNames() const;

  /// Gives each place the name that it has in \p Other, if any.
  void copyNames(const PlaceTable &Other);

  /// Returns a place's frames, innermost first. It has none until it is named.
  std::vector<const Frame *> framesOf(const Place &At) const {
    return framesFrom(At.Frame);
  }
  /// Returns a frame and those that it was inlined into, or none for NoIndex.
  std::vector<const Frame *> framesFrom(uint32_t Innermost) const;

  /// Returns the places of a sample's stack, its own first.
  std::vector<uint32_t> placesOf(const Sample &S) const;
  /// Sets the bits of those places in \p Sampled.
  void markPlaces(llvm::ArrayRef<Sample> Samples,
                  llvm::BitVector &Sampled) const;

  /// These order things by what they are, and not by when they were added.
  /// Samples are ordered by all but their contexts and figures.
  bool isBefore(const Sample &A, const Sample &B) const;
  bool isBefore(uint32_t PlaceA, uint32_t PlaceB) const;
  bool isModuleBefore(uint32_t ModuleA, uint32_t ModuleB) const;
  bool isFrameBefore(uint32_t FrameA, uint32_t FrameB) const;

  const std::vector<Module> &modules() const { return Modules; }
  const std::vector<Frame> &frames() const { return Frames; }
  const std::vector<Place> &places() const { return Places; }
  const std::vector<StackLink> &stacks() const { return Stacks; }

private:
  std::vector<Module> Modules;
  std::vector<Frame> Frames;
  std::vector<Place> Places;
  std::vector<StackLink> Stacks;
  llvm::StringMap<uint32_t> ModuleIndexes, FrameIndexes;
  llvm::DenseMap<std::pair<uint32_t, uint64_t>, uint32_t> PlaceIndexes;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> StackIndexes;
};

} // namespace dwell

#endif
