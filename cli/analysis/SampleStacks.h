// Works out which functions were running at a sample or in a line's work,
// beyond the context that the probes gave it.

#ifndef DWELL_CLI_ANALYSIS_SAMPLESTACKS_H
#define DWELL_CLI_ANALYSIS_SAMPLESTACKS_H

#include "cli/model/Profile.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace dwell {

struct SampleStack {
  /// One function on the stack, inlined or not.
  struct Level {
    /// An index into Profile::Functions.
    uint32_t Function;
    /// The place within that function, or null if it is unknown.
    const SourceFrame *At;
    /// The profiled or library function whose code this is. It is Function
    /// unless that was inlined.
    uint32_t Host;
  };
  /// The context's function, and then each function that the one before called
  /// or had inlined. The first is missing for a context that has no frame, and
  /// all are if the code is unknown and may be the context's own.
  std::vector<Level> Levels;
  /// The levels from this one on are inside rows below the context.
  size_t FirstInside = 0;
  /// The instruction is one of dwell's runtime, so its time is probe cost.
  bool IsProbe = false;

  /// The levels of the function whose instruction was running.
  llvm::ArrayRef<Level> innermostFrame() const;
};

/// The pass and the debug information may spell one folder in different ways.
bool mayBeSameFile(llvm::StringRef A, llvm::StringRef B);

class SampleStacks {
public:
  /// Adds the inlined and library functions that it meets to the profile, as
  /// functions that no context names yet.
  explicit SampleStacks(Profile &P) : SampleStacks(P, &P.Functions) {}
  /// For a profile whose samples have been divided. It adds nothing, so a level
  /// may have NoIndex for a function that the choices took out.
  static SampleStacks ofFinished(const Profile &P) { return {P, nullptr}; }

  /// The result stays valid as long as this object. For a call sample it has
  /// the levels of the one frame that made the call.
  const SampleStack &of(const Sample &S);

  /// The same without the levels of hidden functions and of the code in them,
  /// and with one for the context's function where the code is unknown.
  SampleStack shownOf(const Sample &S);

  /// These two do the same for work, which has the levels of one frame.
  const SampleStack &of(const LineWork &Work);
  SampleStack shownOf(const LineWork &Work);

  /// Returns the levels into which the context's function was inlined,
  /// outermost first. No call sample stands for such a call.
  std::vector<SampleStack::Level> levelsAbove(const Sample &S);

  /// Returns the levels that are a sample's inside rows, outermost first.
  /// Recursion is folded as contexts fold it.
  std::vector<SampleStack::Level> insidePathOf(const Sample &S);
  std::vector<SampleStack::Level> insidePathOf(const LineWork &Work);

private:
  SampleStacks(const Profile &P, std::vector<Function> *Growing);

  using InsideKey =
      std::tuple<FunctionKind, std::string, std::string, unsigned, std::string>;
  static InsideKey keyOf(const Function &F);

  /// One frame of a stack: the functions at its place, innermost first.
  struct Named {
    /// It is NoIndex for work, and for code that is unknown.
    uint32_t ModuleIndex;
    std::vector<const Frame *> Frames;

    bool hasSymbol() const {
      return !Frames.empty() && !Frames.back()->Symbol.empty();
    }
  };
  /// Returns the frames of a sample, innermost first, without those that only
  /// start a thread.
  std::vector<const Named *> framesOf(const Sample &S);
  const Module &moduleOf(const Named &Code) const;
  SampleStack resolve(uint32_t Owner, const Sample &S);
  /// Adds the levels of \p Code and returns true, if it is profiled code.
  bool addProfiledLevels(uint32_t Owner, const Named &Code, SampleStack &Stack);
  SampleStack withoutHidden(const SampleStack &Whole) const;
  /// Adds a level for each of \p Frames, of which \p Host is the last.
  void addLevels(uint32_t Host, llvm::ArrayRef<const Frame *> Frames,
                 uint32_t ModuleIndex, std::vector<SampleStack::Level> &Levels);
  /// Adds a level for each function in \p Code, which has no probes.
  void addLibraryLevels(const Named &Code,
                        std::vector<SampleStack::Level> &Levels);
  /// The level of a row that stands for no code, such as the kernel's.
  SampleStack::Level mark(const char *Name, const char *ModulePath);
  /// Symbols are compared by their readable names. Those are equal for the
  /// aliases of a constructor, and lack the suffixes of link-time optimisation.
  const std::string &nameOf(llvm::StringRef Symbol);
  bool isFrameOf(const Frame &F, uint32_t FunctionIndex);
  uint32_t profiledFunctionOf(const Frame &F, llvm::StringRef ModulePath);
  uint32_t insideFunction(FunctionKind Kind, const SourceFrame &F,
                          const std::string &ModulePath);
  /// Without a module, \p F is taken to be in that of the function \p Host.
  uint32_t insideFunction(FunctionKind Kind, const Frame &F,
                          uint32_t ModuleIndex, uint32_t Host = NoIndex);

  const Profile &P;
  /// The functions of P, if they may be added to.
  std::vector<Function> *Growing;
  /// The profiled functions by their readable names.
  llvm::StringMap<std::vector<uint32_t>> Profiled;
  llvm::StringMap<std::string> Names;
  std::map<uint32_t, std::string> BareNames;
  std::map<InsideKey, uint32_t> Inside;
  /// By frame, module and kind.
  llvm::DenseMap<std::tuple<const Frame *, uint32_t, uint8_t>, uint32_t>
      InsideByFrame;
  std::map<uint32_t, Named> ByPlace;
  /// By the context's function, the place, its callers and their end.
  std::map<std::tuple<uint32_t, uint32_t, uint32_t, StackEnd>, SampleStack>
      Known;
  /// By the context's function and the frame.
  std::map<std::pair<uint32_t, uint32_t>, SampleStack> KnownWork;
};

} // namespace dwell

#endif
