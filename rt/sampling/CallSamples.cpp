#include "rt/sampling/CallSamples.h"

namespace dwell {
namespace {

/// Goes through the frames and the rows from the outermost to the innermost.
class CallMatcher {
public:
  CallMatcher(Thread &Self, Row &Context, const Stack &Found, CallTime Time)
      : Self(Self), Found(Found), Time(Time) {
    for (Row *Each = &Context; Each->Parent && Depth < Stack::MaxDepth;
         Each = Each->Parent) {
      if (Each->Callee.load()->isPartOfFunction())
        continue;
      Row **Place = Self.SampledRows.reach(Depth);
      if (!Place)
        break;
      *Place = Each;
      ++Depth;
    }
    Left = Depth;
  }

  void run() {
    for (uint32_t I = Found.Size; I-- && Depth;) {
      const Frame &Own = Found.Frames[I];
      const uint32_t Position = Own.Owner ? firstRowOf(*Own.Owner) : None;
      if (Position == None)
        continue;
      const bool Recurs = Position >= Left;
      if (!Recurs)
        addCallsDownTo(Position, /*HasFrame=*/true);
      else if (Caller && !isCallerRepeated())
        add(*CallerRow, rowAt(Position), Caller->Where, CallRole::Recursive);
      Caller = &Own;
      CallerRow = &rowAt(Position);
      CallerRecurs = Recurs;
    }
    if (Left)
      addCallsDownTo(0, /*HasFrame=*/false);
  }

private:
  static constexpr uint32_t None = UINT32_MAX;

  /// The context is at position 0, and its callers follow.
  Row &rowAt(uint32_t Position) const {
    return **Self.SampledRows.at(Position);
  }
  const Site &siteAt(uint32_t Position) const {
    return *rowAt(Position).Callee.load();
  }

  /// It looks first where a call that is new, or recursive, most often leads.
  uint32_t firstRowOf(const Site &Owner) const {
    auto Matches = [&](uint32_t Position) {
      return &siteAt(Position) == &Owner && rowAt(Position).IsFirst;
    };
    for (uint32_t I = Left ? Left - 1 : 0; I < Depth; ++I)
      if (Matches(I))
        return I;
    for (uint32_t I = Left; I--;)
      if (Matches(I))
        return I;
    return None;
  }

  /// Whether a frame further out makes the same call as the caller.
  bool isCallerRepeated() const {
    for (const Frame *Each = Caller + 1;
         CallerRecurs && Each < Found.Frames + Found.Size; ++Each)
      if (Each->Where == Caller->Where)
        return true;
    return false;
  }

  /// Returns the row that the caller's frame calls on the way to \p Last. The
  /// rows before it are inlined in that frame, and the reader finds their lines
  /// at the same address.
  uint32_t calledOnWayTo(uint32_t Last, bool HasFrame) const {
    uint32_t Called = HasFrame ? Last : None;
    for (uint32_t I = Last; Caller && I <= Left && I < Depth; ++I) {
      if (&siteAt(I) == Caller->Owner)
        return Called;
      if (siteAt(I).isExternal() && !siteAt(I).IsDynamic)
        Called = I;
    }
    return None;
  }

  void addCallsDownTo(uint32_t Last, bool HasFrame) {
    const uint32_t Called = calledOnWayTo(Last, HasFrame);
    while (Left > Last) {
      Row &Callee = rowAt(--Left);
      Row &Above = rowAt(min(Left + 1, Depth - 1));
      if (!Callee.IsFirst || siteAt(Left).isBodyOf(*Above.Callee.load()))
        continue;
      const bool IsKnown = Left == Called;
      add(Above, Callee, IsKnown ? Caller->Where : Instruction{},
          IsKnown && isCallerRepeated() ? CallRole::Nested : CallRole::First);
    }
  }

  void add(Row &From, Row &Callee, Instruction Where, CallRole Role) {
    Self.Measured.Samples.add(From, &Callee,
                              {Where, nullptr, Time.Phase, Time.Kind, {}, Role},
                              Time.Count, Time.Ns, TheStopwatch.epoch());
  }

  Thread &Self;
  const Stack &Found;
  CallTime Time;
  /// How many rows the path has, and how many have not been reached.
  uint32_t Depth = 0, Left;
  /// The last frame that had a row, the first row of its function, and whether
  /// that function has a frame further out.
  const Frame *Caller = nullptr;
  Row *CallerRow = nullptr;
  bool CallerRecurs = false;
};

} // namespace

void addCallSamples(Thread &Self, Row &Context, const Stack &Found,
                    CallTime Time) {
  CallMatcher(Self, Context, Found, Time).run();
}

} // namespace dwell
