#include "cli/analysis/PhaseTracks.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

void forEachPhaseTrack(const Track &Whole,
                       function_ref<void(uint32_t, const Track &)> Visit) {
  std::map<uint32_t, std::vector<std::pair<uint32_t, const ColumnValues *>>>
      ByPhase;
  for (const auto &[Key, Values] : Whole.Shares.Rows)
    if (Key.second != UnknownPath && Key.second != NoIndex)
      ByPhase[Key.second].emplace_back(Key.first, &Values);

  const ArrayRef<Row> Rows = Whole.rows();
  std::vector<uint32_t> Moved(Rows.size(), NoIndex);
  for (const auto &[Phase, Shares] : ByPhase) {
    Track Part;
    std::vector<uint32_t> Added;
    for (const auto &[Index, Values] : Shares) {
      const size_t First = Added.size();
      for (uint32_t I = Index; I != NoIndex && Moved[I] == NoIndex;
           I = Rows[I].Parent)
        Added.push_back(I);
      for (const uint32_t I : reverse(drop_begin(Added, First))) {
        const uint32_t Parent = Rows[I].Parent;
        Moved[I] = Part.add(
            Row{Parent == NoIndex ? NoIndex : Moved[Parent], Rows[I].Site, {}});
      }
      Part.valuesOfRow(Moved[Index]) += *Values;
    }
    if (const auto Lines = Whole.Shares.WorkByLine.find(Phase);
        Lines != Whole.Shares.WorkByLine.end())
      Part.WorkByLine.add(Lines->second.all(), Moved);
    Visit(Phase, Part);
    for (const uint32_t I : Added)
      Moved[I] = NoIndex;
  }
}

} // namespace dwell
