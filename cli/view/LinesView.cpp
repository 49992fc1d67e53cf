#include "cli/view/LinesView.h"

#include "cli/analysis/Labels.h"
#include "cli/analysis/SystemHeaders.h"
#include "cli/analysis/Wording.h"
#include "cli/support/Text.h"
#include "cli/support/Units.h"
#include "cli/view/CalleeNote.h"
#include "cli/view/Cells.h"
#include "cli/view/Frame.h"
#include "cli/view/Listing.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {
namespace {

/// The probed lines that one function has in one file, in order.
using ProbedLines = std::vector<const SourceLine *>;

/// Compilers name their own headers by paths that are full of `..`.
std::string shownPath(StringRef File) {
  SmallString<256> Path(File);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

/// A line with this share of its function's time is always shown. In a narrow
/// terminal it keeps its note, at the cost of its text.
constexpr double HotLinePercent = 10;

/// Returns the first of a title's figures, with the spaces after it.
std::string callsOrModuleOf(const Function &F) {
  if (F.LacksCalls)
    return "";
  return (F.isInside() ? moduleNoteOf(F) : countOf(F.calls(), "call")) + "  ";
}

/// Only a callee with probes has time without a core, though any line may. So
/// the shares of a sampled line's callees leave that out.
int64_t comparable(const Amounts &Time, Metric M) {
  const bool HoldsNoCore = M == metric::Wall || M == metric::Wait;
  return Time[M] - (HoldsNoCore ? Time[metric::NoCore] : 0);
}

class LinesPrinter {
public:
  LinesPrinter(const Terminal &T, const Profile &P,
               const std::vector<bool> &Chosen, const LinesOptions &Options)
      : T(T), P(P), Chosen(Chosen), Options(Options),
        Files(T, P, Options.SourceRoot),
        RanksByWork(P.Ranking == metric::Work) {}

  void printProbed() {
    std::map<std::pair<uint32_t, StringRef>, ProbedLines> ByFunction;
    for (const SourceLine &L : P.Lines)
      if (Chosen[L.Function] && !P.Functions[L.Function].IsHidden)
        ByFunction[{L.Function, L.File}].push_back(&L);
    std::vector<const ProbedLines *> Listings;
    std::vector<uint32_t> Functions;
    for (const auto &[Key, Lines] : ByFunction)
      if (P.Functions[Key.first].IsUsed) {
        Listings.push_back(&Lines);
        Functions.push_back(Key.first);
      }
    const auto AmountOf = [&](const ProbedLines *Lines) {
      return P.Functions[Lines->front()->Function].Inclusive[P.Ranking];
    };
    stable_sort(Listings, [&](const ProbedLines *A, const ProbedLines *B) {
      return AmountOf(A) > AmountOf(B);
    });
    // A line's count is its hits, which its callees' calls are no part of.
    if (P.Ranking != metric::Calls)
      for (const LineCall &Call : P.LineCalls)
        ProbedCallees[&P.Lines[Call.Line]].emplace_back(
            Call.Callee, Call.Inclusive[P.Ranking]);
    const NameCells Names(P, Functions);
    for (const ProbedLines *Lines : Listings)
      printProbed(Names[Lines->front()->Function].Text, *Lines);
    if (Listings.size() != ByFunction.size())
      Notes.add(countOf(ByFunction.size() - Listings.size(), "function") +
                " with lines had no call (dwell report --unused lists them).");
  }

  void printSampled(ArrayRef<SampledFunction> Sampled) {
    const std::vector<SampledFunction> Shown =
        chooseListings(P, Sampled, Chosen, Options, Files, Notes);
    std::vector<uint32_t> Functions;
    for (const SampledFunction &Host : Shown) {
      Functions.push_back(Host.Function);
      for (const SampledListing &Each : Host.Listings)
        Functions.push_back(Each.Function);
    }
    const NameCells Names(P, std::move(Functions));
    for (const SampledFunction &Host : Shown)
      printSampled(Host, Names);

    if (any_of(Shown, [](const auto &Host) { return Host.LacksLineTables; }))
      Notes.add(phrase::LineTablesAdvice);
    if (HasWork)
      Notes.add(phrase::WorkOfLines);
    if (RanksByWork) {
      if (HasFolded)
        Notes.add("[NAME] is what a line had inlined (--match NAME lists it).");
      return;
    }
    if (HasFolded)
      Notes.add("What was inlined from a system header counts as the line's "
                "self time (--match NAME lists it).");
    if (any_of(Shown, [](const auto &Host) { return !Host.Listings.empty(); }))
      Notes.add(std::string("[NAME] is what a line called or had inlined.") +
                (P.LacksProbes ? ""
                               : " For hits and exact times, mark a function "
                                 "DWELL_LINES."));
  }

  void finish() {
    if (!HasPrinted && P.Lines.empty())
      printParagraph(
          T,
          std::string(P.ChoicesInForce.empty() ? "There are no lines to show."
                                               : phrase::NoneChosen) +
              (P.LacksProbes
                   ? " Lines need a program that was built with -g, and not "
                     "stripped."
                   : " For lines without samples, mark a function with "
                     "DWELL_LINES, or build with --dwell-lines=GLOB."));
    if (isOfHeap(P.Ranking) && (HasPrinted || !P.Lines.empty()))
      Notes.add("Only a function that is marked DWELL_LINES has figures of the "
                "heap for its lines.");
    Notes.noteSamples(P, /*NeedsSamples=*/true);
    Notes.print(T);
  }

private:
  /// \p Totals go on a line of their own if they do not fit after \p Name.
  void printTitle(const std::string &Name, const std::string &Totals) {
    if (std::exchange(HasPrinted, true))
      T.OS << '\n';
    const std::string Text = Name + "  " + Totals;
    const bool Fits = T.Columns == 0 || columnsOf(printable(Text)) <= T.Columns;
    printParagraph(T, Fits ? Text : Name, Style::Bold);
    if (!Fits)
      printParagraph(T, Totals, Style::Bold);
  }

  void printProbed(const std::string &Name, const ProbedLines &Lines) {
    const SourceLine &First = *Lines.front();
    const Function &F = P.Functions[First.Function];
    const Metric M = P.Ranking;
    const Cell Whole = amountCell(M, F.Inclusive[M]);
    printTitle(Name + "  " + First.File,
               callsOrModuleOf(F) + Whole.Text +
                   StringRef(Whole.Unit).rtrim().str() + " inclusive");

    OtherMetrics Others(P, OtherMetrics::Inclusive, 3);
    // The source needs the room, and CPU time is what the wait leaves.
    if (M == metric::Wall)
      Others.omit(metric::Cpu);
    // As on lines without probes, the column of work leaves out the callees'.
    Others.omit(metric::Work);
    const bool ShowsWork = !isCountedInRows(M);
    Listing Table(Others.addTo({{"hits"},
                                {selfTitle(P), Column::Figure, 26},
                                {"inclusive"},
                                {"per hit", Column::Figure, 24},
                                {"work", Column::Figure, 22},
                                {"", Column::Words, 20}}),
                  Files.textOf(First), /*LongestGap=*/30, /*Margin=*/0);
    Table.startAt(F, First);
    for (const SourceLine *L : Lines) {
      const bool Ran = L->calls() != 0 || L->Inclusive[M] != 0;
      const int64_t Work = L->Self[metric::Work];
      Notes.noteRough(P, *L);
      const double Percent = percentOf(L->Inclusive[M], F.Inclusive[M]);
      Cell &Source = Table.add(
          L->Line,
          Others.addTo({countCell(L->calls()),
                        Ran && M != metric::Calls ? selfCell(P, *L, M) : Cell(),
                        Ran ? inclusiveCell(P, *L, M) : Cell(),
                        perCallCell(P, *L, M),
                        ShowsWork && Work != 0 ? countCell(Work) : Cell(),
                        barCell(Percent)},
                       *L));
      noteCallees(T, P, ProbedCallees[L], L->Inclusive[M],
                  Percent >= HotLinePercent, Source);
    }
    Table.print(T);
  }

  /// Returns words such as `3.20 ms inclusive cpu`.
  std::string inclusiveText(int64_t Ns) const {
    const Metric M = metricOfLines(P);
    return formatTime(Ns) + " inclusive" +
           (M == metric::Wall ? ""
                              : std::string(" ") + definitionOf(M).Heading);
  }

  void printSampled(const SampledFunction &Host, const NameCells &Names) {
    const Function &F = P.Functions[Host.Function];
    const std::string &HostName = Names[Host.Function].Text;
    const bool ShowsHost =
        Chosen[Host.Function] && !Host.HasProbes &&
        (Options.AreNamed || !F.isInside() || !isSystemHeader(F.File));
    const bool HasOwnLines = !Host.Listings.empty() &&
                             Host.Listings.front().Function == Host.Function;
    const std::string &File =
        HasOwnLines ? Host.Listings.front().Lines.front().File : F.File;
    const std::string Title =
        HostName + (File.empty() ? "" : "  " + shownPath(File));
    if (ShowsHost && RanksByWork) {
      printTitle(Title,
                 callsOrModuleOf(F) + formatCount(Host.Work) + " self work  " +
                     formatCount(std::max<uint64_t>(F.Inclusive[metric::Work],
                                                    Host.Work)) +
                     " inclusive");
      printParagraph(T, describeUnknownWork(Host), Style::Dim);
    } else if (ShowsHost) {
      printTitle(Title, callsOrModuleOf(F) + formatTime(Host.OwnNs) +
                            " self CPU  " + inclusiveText(Host.InclusiveNs));
      if (Host.LacksLineTables ||
          percentOf(Host.OwnNs, Host.InclusiveNs) >= limit::LeastUnknownPercent)
        printParagraph(T, describeRest(P, Host), Style::Dim);
      printParagraph(T, describeUnknown(P, Host), Style::Dim);
    }
    for (const SampledListing &Each : Host.Listings) {
      const bool IsInlined = Each.Function != Host.Function;
      if (IsInlined || &Each != &Host.Listings.front())
        printTitle(Names[Each.Function].Text +
                       (IsInlined ? "  inlined in " + HostName : "") + "  " +
                       shownPath(Each.Lines.front().File),
                   RanksByWork ? say(phrase::Work, formatCount(Each.Work))
                               : inclusiveText(Each.InclusiveNs));
      printSampled(Each, Host);
    }
  }

  /// The cells of a line's time, whose share is \p Percent.
  Cells timeCellsOf(const ListedLine &L, double Percent) const {
    const Metric M = metricOfLines(P);
    const int64_t Ns = L.Inclusive[M], WaitNs = L.Inclusive[metric::Wait];
    if (Ns == 0)
      return Cells(5);
    // On a busy machine every call waits for a core, which says nothing here.
    const bool ShowsWait =
        M == metric::Wall && WaitNs - L.Inclusive[metric::NoCore] > Ns / 10;
    return {timeCell(Ns, L.InclusiveIsRough), percentCell(Percent),
            barCell(Percent),
            L.Self[M] != 0 ? timeCell(L.Self[M], L.SelfIsRough) : Cell(),
            ShowsWait ? timeCell(WaitNs, L.InclusiveIsRough) : Cell()};
  }

  std::vector<Column> sampledColumns() const {
    const Column Bar{"", Column::Words, 60};
    if (RanksByWork)
      return {{"work"}, {"%"}, Bar, {"calls"}};
    return {{"inclusive"},
            {"%"},
            Bar,
            {"self", Column::Figure, 30},
            {"wait", Column::Figure, 36},
            {"work", Column::Figure, 20},
            {"calls", Column::Figure, 24}};
  }

  /// Shares are of \p Host, so that they compare across its listings.
  void printSampled(const SampledListing &Lines, const SampledFunction &Host) {
    const Metric M = RanksByWork ? metric::Work : metricOfLines(P);
    const SourceLine &First = Lines.Lines.front();
    Listing Table(sampledColumns(), Files.textOf(First), /*LongestGap=*/6,
                  /*Margin=*/2);
    Table.startAt(P.Functions[Lines.Function], First);
    // A line stands out by its time, its work or its calls.
    const auto IsMajor = [&](const ListedLine &L, Metric By, int64_t OfHost,
                             int64_t Most) {
      const int64_t Amount = L.Inclusive[By];
      return Amount != 0 &&
             (Amount == Most || percentOf(Amount, OfHost) >= HotLinePercent ||
              percentOf(Amount, P.Total[By]) >= Options.ThresholdPercent);
    };
    Amounts Most;
    for (const ListedLine &L : Lines.Lines)
      for (const Metric Each : {M, metric::Work})
        Most[Each] = std::max(Most[Each], L.Inclusive[Each]);
    const int64_t Whole = RanksByWork ? Host.Work : Host.InclusiveNs;
    for (const ListedLine &L : Lines.Lines) {
      const int64_t Work = L.Inclusive[metric::Work];
      if (L.Inclusive[M] == 0 && Work == 0 && L.CallsMade == 0)
        continue;
      const double Percent = percentOf(L.Inclusive[M], Whole);
      const Cell WorkCell = Work != 0 ? countCell(Work) : Cell();
      Cells Row = RanksByWork
                      ? Cells{WorkCell, percentCell(Percent), barCell(Percent)}
                      : timeCellsOf(L, Percent);
      if (!RanksByWork)
        Row.push_back(WorkCell);
      Row.push_back(L.CallsMade != 0 ? countCell(L.CallsMade) : Cell());
      HasWork |= Work != 0;
      Notes.noteRough(P, L);
      std::vector<Callee> Callees;
      for (const SampledCall &Call : L.Calls) {
        if (Call.Inclusive[M] == 0)
          continue;
        Callees.emplace_back(Call.Callee, comparable(Call.Inclusive, M));
        HasFolded |= foldsIntoCaller(P.Functions[Call.Callee]) &&
                     !(Options.AreNamed && Chosen[Call.Callee]);
      }
      const bool IsMinor =
          !IsMajor(L, M, Whole, Most[M]) &&
          !IsMajor(L, metric::Work, Host.Work, Most[metric::Work]) &&
          (L.CallsMade == 0 ||
           percentOf(L.CallsMade, AllCalls) < Options.ThresholdPercent);
      noteCallees(T, P, Callees, comparable(L.Inclusive, M),
                  Percent >= HotLinePercent,
                  IsMinor ? Table.addMinor(L.Line, std::move(Row))
                          : Table.add(L.Line, std::move(Row)));
    }
    Table.print(T);
  }

  const Terminal &T;
  const Profile &P;
  const std::vector<bool> &Chosen;
  const LinesOptions &Options;
  Sources Files;
  const bool RanksByWork;
  const uint64_t AllCalls = callsMadeIn(P);
  Footnotes Notes;
  std::map<const SourceLine *, std::vector<Callee>> ProbedCallees;
  bool HasPrinted = false;
  bool HasFolded = false;
  bool HasWork = false;
};

} // namespace

void printLines(const Terminal &T, const Profile &P,
                const std::vector<SampledFunction> &Sampled,
                const std::vector<bool> &Chosen, const LinesOptions &Options) {
  printHeading(T, P);
  LinesPrinter Printer(T, P, Chosen, Options);
  Printer.printProbed();
  Printer.printSampled(Sampled);
  Printer.finish();
}

} // namespace dwell
