#include "cli/commands/CommonOptions.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace dwell {
namespace {

/// A choice that may be given many times.
struct ListOption {
  Option Flag;
  std::vector<std::string> Choices::*Values;
};

constexpr ListOption ListOptions[] = {
    {{"thread", value::text("GLOB"), "Only these threads, by name or id"},
     &Choices::Threads},
    {{"process", value::text("GLOB"),
      "Only these processes, by program, title, pid or rank"},
     &Choices::Processes},
    {{"phase", value::text("GLOB"), "Only what ran inside these phases"},
     &Choices::Phases},
    {{"focus", value::text("GLOB"),
      "Only paths through these functions, as the roots"},
     &Choices::Focus},
    {{"ignore", value::text("GLOB"),
      "Leave out the paths through these functions"},
     &Choices::Ignore},
    {{"hide", value::text("GLOB"),
      "Give these functions' time and callees to callers"},
     &Choices::Hide},
    {{"since", value::text("DUMP"),
      "Only what came after this dump of the same process"},
     &Choices::Since},
    {BinariesOption, &Choices::Binaries},
};

Option metricOption() {
  static const std::string Names = [] {
    std::vector<metric::Definition> Table;
    for (const Metric M :
         startingWith(metric::Wall, metricsIn(ColumnSet().set())))
      Table.push_back(definitionOf(M));
    return namesIn(Table);
  }();
  return {"metric", value::oneOf(Names), "What ranks rows and sizes frames"};
}

} // namespace

std::vector<Option> withChoices(std::vector<Option> Own) {
  const size_t First = Own.size();
  Own.push_back(metricOption());
  for (const ListOption &Each : ListOptions)
    Own.push_back(Each.Flag);
  Own.push_back(
      {"inside", value::None,
       "Add inlined and library functions and the kernel, from samples"});
  Own.push_back({"raw", value::None, "Leave probe cost in the times"});
  for (Option &Each : drop_begin(Own, First))
    Each.IsChoice = true;
  return Own;
}

Choices choicesOf(const Arguments &Args, bool UsesSamples) {
  Choices Chosen;
  for (const ListOption &Each : ListOptions)
    Chosen.*Each.Values = Args.texts(Each.Flag.Name);
  Chosen.ShowsInside = Args.has("inside");
  Chosen.UsesSamples = UsesSamples || Chosen.ShowsInside;
  Chosen.UsesWorkByLine = Chosen.ShowsInside;
  Chosen.IsRaw = Args.has("raw");
  Chosen.MayRankByCpu = !Args.has("metric");
  for (unsigned I = 0; I != metric::NumMetrics; ++I)
    if (Args.text("metric") == metric::Table[I].Name)
      Chosen.Ranking = static_cast<Metric>(I);
  return Chosen;
}

SortKey sortKeyOf(const Arguments &Args) {
  const std::string Name = Args.text("sort");
  return StringSwitch<SortKey>(Name)
      .Case("inclusive", SortKey::Inclusive)
      .Case("external", SortKey::External)
      .Case("calls", SortKey::Calls)
      .Case("per-call", SortKey::PerCall)
      .Case("name", SortKey::Name)
      .Default(SortKey::Self);
}

ReportOptions reportOptionsOf(const Arguments &Args) {
  ReportOptions Options;
  Options.Sort = sortKeyOf(Args);
  // With --threshold, the default limit on the number of rows does not apply.
  Options.Top = Args.count("top", Args.has("threshold") ? 0 : Options.Top);
  Options.ThresholdPercent = Args.percent("threshold", 0);
  return Options;
}

} // namespace dwell
