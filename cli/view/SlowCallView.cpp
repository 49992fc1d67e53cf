#include "cli/view/SlowCallView.h"

#include "cli/analysis/Contrast.h"
#include "cli/analysis/LockHolders.h"
#include "cli/analysis/Suspensions.h"
#include "cli/analysis/Timings.h"
#include "cli/analysis/Wording.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"
#include "cli/view/Outline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

constexpr char Indent[] = "  ";

/// A line of the table. It stands for a chain of rows with the same times.
struct Line {
  uint32_t Parent;
  uint32_t Row;
  std::vector<std::string> Names;
};

class SlowCallPrinter {
public:
  SlowCallPrinter(const Profile &P, ArrayRef<std::string> Labels,
                  const Timing &Own, const SlowCall &Call)
      : P(P), Labels(Labels), Own(Own), Call(Call),
        // A call that is alone would be its own typical call.
        HasTypical(Own.Typical && Own.Durations.Calls > 1),
        Both(Call, HasTypical ? Own.Typical : std::nullopt) {}

  std::string headline() const {
    std::string Text = formatTime(Call.DurationNs);
    if (Call.IsOpen)
      Text = say(phrase::StillOpen, Text);
    if (const std::string Ratio = comparedWithMedian(Call.DurationNs, Own);
        !Ratio.empty())
      Text += ", " + Ratio;
    return Text + ": " + cause();
  }

  std::string occasion() const {
    std::vector<std::string> Facts;
    const sys::TimePoint<> Start{std::chrono::nanoseconds(Call.StartNs)};
    Facts.push_back(formatv("at {0:%H:%M:%S.%L}", Start));
    if (Call.ProcessStartNs != 0 && Call.StartNs >= Call.ProcessStartNs)
      Facts.back() +=
          " (" + formatTime(Call.StartNs - Call.ProcessStartNs) + " in)";
    Facts.push_back("thread " + Call.ThreadName + " (" + utostr(Call.Tid) +
                    (P.Processes.size() > 1 && Call.Pid != 0
                         ? " of pid " + utostr(Call.Pid) + ")"
                         : ")"));
    if (!Own.isPhase() && Call.Within != NoIndex)
      Facts.push_back("phase " + titleOfPath(P.pathOf(Call.Within)));
    if (!Call.Subject.empty())
      Facts.push_back("subject " + Call.Subject);
    if (const StoryTime Seen = Call.seen(); Seen.SelfNs != 0)
      Facts.push_back(
          formatTime(Seen.SelfNs - Seen.WaitNs - suspendedNsOf(P, Call)) +
          " CPU, " + formatTime(Seen.WaitNs) + " wait");
    if (Call.LeftOutNs != 0)
      Facts.push_back(formatTime(Call.LeftOutNs) + " left out by the choices");
    return join(Facts, "  ");
  }

  void printPaths(const Terminal &T, SlowCallNotes &Remarks) const {
    const std::vector<Line> Lines = lines();
    if (Lines.size() == 1 && (!HasTypical || Call.seen().SelfNs == 0))
      return;
    Forest Tree(Lines);
    Tree.sortChildren([&](uint32_t A, uint32_t B) {
      return std::make_pair(Both.Rows[Lines[A].Row].excessNs(), B) >
             std::make_pair(Both.Rows[Lines[B].Row].excessNs(), A);
    });
    const Outline Shown(Tree, {}, [](uint32_t) { return 100.0; });
    printTable(T,
               {{"  difference"},
                {HasTypical ? "this call" : "  this call"},
                {"typical"},
                {"wait", Column::Figure, 30},
                {"path", Column::Name}},
               Shown.size(), [&](size_t I) {
                 const Line &Each = Lines[Shown.nodeAt(I)];
                 const ContrastRow &Row = Both.Rows[Each.Row];
                 Remarks.HasRough |= Row.SlowIsRough || Row.TypicalIsRough;
                 Remarks.HasUnseen |= Row.isUnseen();
                 Cell Name(titleOfPath(Each.Names));
                 Name.Indent = Shown.indentAt(I, T);
                 return cellsOf(Row, std::move(Name));
               });
  }

private:
  std::string nameOf(const ContrastRow &Row) const {
    if (Row.Function != NoIndex)
      return Labels[Row.Function];
    return Row.isUnseen() ? UnseenName : P.Phases[Own.Phase].Name;
  }

  std::string cause() const {
    if (HasTypical && static_cast<double>(Call.DurationNs) <
                          limit::LeastRatio * Own.Typical->DurationNs)
      return phrase::LikeTypical;
    if (Both.LeftOutExcessNs != 0)
      return say(phrase::ExcessLeftOut, "+" + formatTime(Both.LeftOutExcessNs));
    if (Call.seen().SelfNs == 0)
      return phrase::NothingSeen;
    const ContrastRow &Culprit = Both.Rows[Both.Culprit];
    const std::string Excess = std::string(Culprit.SlowIsRough ? "~" : "") +
                               (HasTypical ? "+" : "") +
                               formatTime(std::max(Culprit.excessNs(), 0.0));
    if (Culprit.isUnseen())
      return say(phrase::ExcessUnseen, Excess);
    std::vector<std::string> Names;
    for (uint32_t I = Both.Culprit; I != NoIndex; I = Both.Rows[I].Parent)
      Names.push_back(nameOf(Both.Rows[I]));
    std::reverse(Names.begin(), Names.end());
    if (!Both.IsInCulpritItself)
      return say(phrase::ExcessOverPaths, Excess, titleOfPath(Names));
    return say(Both.Culprit == 0 ? phrase::ExcessInItself
                                 : phrase::ExcessInPath,
               Excess, titleOfPath(Names));
  }

  /// The rows that are a large part of either call.
  std::vector<Line> lines() const {
    const std::vector<ContrastRow> &Rows = Both.Rows;
    const auto Matters = [&](const ContrastRow &Row) {
      return Row.Slow.SelfNs > Rows.front().Slow.SelfNs / 10 ||
             Row.Typical.SelfNs > Rows.front().Typical.SelfNs / 4;
    };
    const auto IsNearly = [](const StoryTime &Part, const StoryTime &Whole) {
      return Part.SelfNs >= Whole.SelfNs - Whole.SelfNs / 20;
    };
    std::vector<Line> Lines{{NoIndex, 0, {nameOf(Rows.front())}}};
    std::vector<uint32_t> LineOfRow(Rows.size(), 0);
    for (uint32_t I = 1; I != Rows.size(); ++I) {
      const ContrastRow &Row = Rows[I];
      if (!Matters(Row))
        continue;
      const uint32_t Above = LineOfRow[Row.Parent];
      const ContrastRow &Head = Rows[Lines[Above].Row];
      const bool Continues = Above != 0 && IsNearly(Row.Slow, Head.Slow) &&
                             IsNearly(Row.Typical, Head.Typical);
      if (!Continues)
        Lines.push_back({Above, I, {}});
      LineOfRow[I] = Continues ? Above : Lines.size() - 1;
      Lines[LineOfRow[I]].Names.push_back(nameOf(Row));
    }
    return Lines;
  }

  Cells cellsOf(const ContrastRow &Row, Cell Name) const {
    const auto Time = [](uint64_t Ns, bool IsRough) {
      return Ns == 0 ? Cell() : timeCell(Ns, IsRough);
    };
    Cell Difference;
    if (const double Ns = Row.excessNs(); HasTypical && Ns != 0) {
      Difference = timeCell(std::abs(Ns));
      Difference.Text.insert(0, Ns > 0 ? "+" : "-");
      Difference.Look = Ns > limit::NotableShare * Call.DurationNs
                            ? Style::Worse
                            : Style::Dim;
    }
    return {Difference, Time(Row.Slow.SelfNs, Row.SlowIsRough),
            Time(Row.Typical.SelfNs, Row.TypicalIsRough),
            Row.Slow.WaitNs > Row.Slow.SelfNs / 200
                ? timeCell(Row.Slow.WaitNs, Row.SlowIsRough)
                : Cell(),
            std::move(Name)};
  }

  const Profile &P;
  ArrayRef<std::string> Labels;
  const Timing &Own;
  const SlowCall &Call;
  bool HasTypical;
  Contrast Both;
};

} // namespace

std::string comparedWithMedian(uint64_t Ns, const Timing &Own) {
  const double Ratio = timesMedian(Ns, Own);
  if (Ratio < limit::LeastRatio)
    return "";
  return say(phrase::TimesMedian,
             Ratio < 10
                 ? formatPercent(Ratio)
                 : formatCount(static_cast<uint64_t>(std::round(Ratio))));
}

void printSlowCall(const Terminal &T, const Profile &P,
                   ArrayRef<std::string> Labels, const Timing &Own,
                   const SlowCall &Call, SlowCallNotes &Remarks) {
  const SlowCallPrinter Printer(P, Labels, Own, Call);
  printParagraph(T, Printer.headline(), Style::Heat);
  printParagraph(T, Printer.occasion(), Style::Dim, Indent);
  Printer.printPaths(T, Remarks);
  if (const std::string Text = describeSuspensions(P, Call); !Text.empty())
    printParagraph(T, Text, Style::Plain, Indent);
  if (const uint64_t Ns = lockWaitOf(P, Call);
      Ns > limit::NotableShare * Call.DurationNs) {
    Remarks.HasLockWait = true;
    printParagraph(T, say(phrase::WaitedForLocks, formatTime(Ns)), Style::Plain,
                   Indent);
  }
}

} // namespace dwell
