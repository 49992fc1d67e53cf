#include "cli/dump/TimelineReader.h"

#include "cli/dump/Faults.h"
#include "cli/dump/NumberLists.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Each event starts with its kind, its thread and its time.
constexpr size_t NumLeading = 3;

/// How many numbers follow those at least, for each EventKind.
constexpr size_t NumDetails[] = {2, 2, 3, 2, 1, 1};
static_assert(std::size(NumDetails) ==
              static_cast<size_t>(EventKind::ThreadEnd) + 1);

} // namespace

bool TimelineReader::readQuickly(StringRef Line) {
  if (!Line.consume_front(R"({"record":"events","events":[)"))
    return false;
  const size_t Known = Into.Events.size();
  // The parser reads the line again if it is faulty, and names the fault.
  if (scanLists(Line, [&](ArrayRef<int64_t> List) {
        return !errorToBool(addEvent(List, /*IsOpen=*/false));
      }))
    return true;
  Into.Events.resize(Known);
  return false;
}

Error TimelineReader::read(StringRef Kind, Fields &Record) {
  if (Kind == "timeline") {
    Into.Bytes = Record.count("bytes");
    Into.OriginNs = Record.count("origin_ns");
    Into.IsWrapped = Record.flag("wrapped");
  } else if (Kind == "text") {
    if (Into.Texts.size() >= limits::Indexes)
      return tooMany(limits::Indexes, "text");
    Into.Texts.push_back(Record.text("text"));
  } else if (Kind == "events") {
    Record.require("events");
    const bool IsOpen = Record.flag("open");
    if (Error E = Record.forEachList(
            "events", {NumLeading, SIZE_MAX},
            [&](ArrayRef<int64_t> List) { return addEvent(List, IsOpen); }))
      return E;
  }
  return Record.takeError();
}

Error TimelineReader::addEvent(ArrayRef<int64_t> List, bool IsOpen) {
  if (!isIndex(List[0], std::size(NumDetails)))
    return Error::success();
  if (List.size() < NumLeading + NumDetails[List[0]])
    return failure("an event of kind " + Twine(List[0]) + " needs " +
                   countOf(NumLeading + NumDetails[List[0]], "number"));
  if (!isIndex(List[1], INT32_MAX))
    return failure("an event has the thread id " + Twine(List[1]));
  if (std::max(Into.Events.size(), Into.Frames.size()) >= limits::Indexes)
    return tooMany(limits::Indexes, "event");
  Event New;
  New.Kind = static_cast<EventKind>(List[0]);
  New.Tid = List[1];
  New.IsOpen = IsOpen;
  if (Error E = readDetails(List.drop_front(NumLeading), New))
    return E;
  const int64_t WallNs = New.Kind == EventKind::Count ? 0 : New.Amount;
  if (int64_t EndNs = 0;
      WallNs < 0 || AddOverflow(Into.OriginNs, List[2], New.StartNs) ||
      New.StartNs < 0 || AddOverflow(New.StartNs, WallNs, EndNs))
    return failure("an event's time is negative or too large");
  const bool NeedsText =
      New.Kind == EventKind::Count || New.Kind == EventKind::ThreadEnd;
  if (!NeedsText || New.Text != NoIndex)
    Into.Events.push_back(New);
  return Error::success();
}

Error TimelineReader::readDetails(ArrayRef<int64_t> Rest, Event &New) {
  if (New.Kind == EventKind::ThreadEnd)
    return readText(Rest[0], New);
  New.Amount = Rest[0];
  if (New.Kind == EventKind::Stack)
    return readStack(Rest.drop_front(), New);
  if (New.Kind == EventKind::Count)
    return readText(Rest[1], New);
  if (New.isCall())
    return indexFor(Rest[1], Sites, "an event", "site").moveInto(New.What);
  if (Error E =
          indexFor(Rest[1], Paths, "an event", "phase path").moveInto(New.What))
    return E;
  return readText(Rest[2], New);
}

Error TimelineReader::readStack(ArrayRef<int64_t> Stack, Event &New) {
  if (Stack.size() > limits::StackDepth)
    return tooMany(limits::StackDepth, "frame");
  for (const int64_t Number : Stack) {
    Expected<uint32_t> Site = indexFor(Number, Sites, "an event", "site");
    if (!Site)
      return Site.takeError();
    const auto [It, IsNew] =
        FrameIndexes.try_emplace({New.What, *Site}, Into.Frames.size());
    if (IsNew)
      Into.Frames.push_back({New.What, *Site});
    New.What = It->second;
  }
  return Error::success();
}

Error TimelineReader::readText(int64_t Number, Event &New) const {
  if (Number == -1)
    return Error::success();
  if (!isIndex(Number, Into.Texts.size()))
    return noSuch("an event", "text", Number);
  New.Text = Number;
  return Error::success();
}

} // namespace dwell
