#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/support/Failure.h"
#include "cli/view/DiffView.h"

using namespace llvm;

namespace dwell {
namespace {

Expected<int> run(const Arguments &Args, const Console &IO) {
  const ArrayRef<std::string> Sides = Args.operands();
  if (Sides.size() != 2)
    return failure("diff needs OLD and NEW, each one dump or one folder of "
                   "runs, but got " +
                   Twine(Sides.size()));
  Expected<Runs> Old = Runs::load(Sides[0]);
  if (!Old)
    return Old.takeError();
  Expected<Runs> New = Runs::load(Sides[1]);
  if (!New)
    return New.takeError();

  const Comparison Changes(*Old, *New);
  printDiff(IO.Out, Changes, Sides[0], Sides[1], Args.count("top", 20));
  bool HasFailed = false;
  for (const Gate Kind : {Gate::Calls, Gate::Time}) {
    const StringRef Name = Kind == Gate::Calls ? "fail-calls" : "fail-time";
    if (!Args.has(Name))
      continue;
    const double Percent = Args.percent(Name, 0);
    const std::vector<const Change *> Offenders =
        Kind == Gate::Calls ? Changes.callOffenders(Percent)
                            : Changes.timeOffenders(Percent);
    printGate(IO.Out, Kind, Percent, Offenders);
    HasFailed |= !Offenders.empty();
  }
  return HasFailed ? 1 : 0;
}

} // namespace

Command diffCommand() {
  return {
      "diff",
      "OLD NEW",
      "Shows what changed between two profiles.\n"
      "Each is a dump, or a folder of runs whose mean is taken.",
      "dwell diff before/ after/ --fail-calls 5",
      {{"fail-calls", "PERCENT", "Exit 1 if a function's calls grew by more"},
       {"fail-time", "PERCENT",
        "Exit 1 if a self time or the total grew by more"},
       TopOption},
      run};
}

} // namespace dwell
