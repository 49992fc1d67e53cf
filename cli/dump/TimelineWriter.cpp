#include "cli/dump/TimelineWriter.h"

#include "llvm/ADT/SmallVector.h"

using namespace llvm;

namespace dwell {

static SmallVector<int64_t, 8> listOf(const Event &E, const Timeline &Line,
                                      const WrittenNumbers &Numbers) {
  SmallVector<int64_t, 8> List{static_cast<int64_t>(E.Kind), E.Tid,
                               E.StartNs - Line.OriginNs};
  const int64_t Text = E.Text == NoIndex ? -1 : int64_t{E.Text};
  switch (E.Kind) {
  case EventKind::TimedCall:
  case EventKind::ExternalCall:
    List.append({E.Amount, Numbers.Sites[E.What]});
    break;
  case EventKind::Phase:
    List.append({E.Amount, Numbers.Paths[E.What], Text});
    break;
  case EventKind::Count:
    List.append({E.Amount, Text});
    break;
  case EventKind::Stack:
    List.push_back(E.Amount);
    for (const uint32_t Site : Line.sitesOf(E.What))
      List.push_back(Numbers.Sites[Site]);
    break;
  case EventKind::ThreadEnd:
    List.push_back(Text);
    break;
  }
  return List;
}

void writeTimeline(RecordWriter &Out, const Timeline &Line,
                   const WrittenNumbers &Numbers, json::Value Section) {
  Out.record("timeline", {{"bytes", Line.Bytes},
                          {"origin_ns", Line.OriginNs},
                          {"wrapped", when(Line.IsWrapped, true)},
                          {"section", std::move(Section)}});
  for (const std::string &Text : Line.Texts)
    Out.record("text", {{"text", Text}});
  for (const bool AreOpen : {false, true}) {
    for (const Event &Each : Line.Events)
      if (Each.IsOpen == AreOpen)
        Out.addToList("events", listOf(Each, Line, Numbers),
                      AreOpen ? R"("open":true,)" : "");
    Out.endList();
  }
}

} // namespace dwell
