#include "cli/commands/ExportTrace.h"

#include "cli/commands/LoadParts.h"
#include "cli/export/Trace.h"
#include "cli/support/Failure.h"
#include "cli/support/Units.h"
#include "cli/view/Table.h"

using namespace llvm;

namespace dwell {

static size_t countWithoutTimeline(const LoadedProfile &P) {
  return count_if(P.Sections, [](const StoredSection *Each) {
    return Each->Timelines.empty();
  });
}

Error checkHasTimeline(const LoadedProfile &P) {
  if (countWithoutTimeline(P) != P.Sections.size())
    return Error::success();
  return failure((P.Inputs.size() == 1 && P.ChoicesInForce.empty()
                      ? P.Inputs.front() + " has no timeline"
                      : "none of these processes has a timeline") +
                 ", which --format trace needs; run the program with "
                 "DWELL_TIMELINE=16M to keep the newest 16 MB of events");
}

Error writeTrace(const LoadedProfile &P, const Choices &Chosen, raw_ostream &OS,
                 const Terminal &Notes) {
  // The clock's origin needs a pass of its own. One process is kept from that,
  // and several are read again.
  int64_t FirstNs = INT64_MAX;
  std::optional<Section> Only;
  const auto Survey = [&](Section Own) {
    FirstNs = std::min(FirstNs, firstEventOf(Own));
    if (P.Sections.size() == 1)
      Only = std::move(Own);
  };
  if (Error E = forEachSection(P, Chosen, Survey, /*WithTimelines=*/true))
    return E;

  const bool IsEmpty = FirstNs == INT64_MAX;
  TraceWriter Writer(P.Set->recording(), P.Rules, IsEmpty ? 1000 : FirstNs, OS);
  if (Only)
    Writer.add(*Only);
  else if (Error E = forEachSection(
               P, Chosen, [&](const Section &Own) { Writer.add(Own); },
               /*WithTimelines=*/true))
    return E;
  Writer.finish();

  if (const size_t Count = countWithoutTimeline(P))
    printParagraph(Notes,
                   "The trace lacks " + countOf(Count, "process") +
                       " without a timeline.",
                   Style::Dim);
  if (IsEmpty)
    printParagraph(Notes, "The trace has no events.", Style::Dim);
  if (!Chosen.Focus.empty() || !Chosen.Ignore.empty())
    printParagraph(Notes,
                   "Calls on a timeline have no paths, so --focus and --ignore "
                   "choose paths only among the sampled stacks.",
                   Style::Dim);
  return Error::success();
}

} // namespace dwell
