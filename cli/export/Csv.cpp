// Writes one row for each function, with the fields of the JSON export.

#include "cli/export/Exports.h"
#include "cli/export/MetricFields.h"
#include "cli/support/Text.h"

#include "llvm/ADT/STLExtras.h"

#include <tuple>

using namespace llvm;

namespace dwell {

static bool startsFormula(StringRef Cell) {
  // In some East Asian locales a full-width sign starts a formula too.
  static constexpr StringLiteral Signs[] = {"=",  "+",  "-",  "@",
                                            "＝", "＋", "－", "＠"};
  Cell = Cell.ltrim(" \"");
  return any_of(Signs, [Cell](StringRef Sign) {
    return Cell.take_front(Sign.size()) == Sign;
  });
}

/// Writes a quoted cell. Text that a spreadsheet would run as a formula gets an
/// apostrophe in front. That is also done after each semicolon, since some
/// locales split cells there.
static void writeText(StringRef Raw, raw_ostream &OS) {
  const std::string Text = printable(Raw);
  OS << '"';
  for (size_t I = 0; I != Text.size(); ++I) {
    const bool StartsCell = I == 0 || Text[I - 1] == ';';
    if (StartsCell && startsFormula(StringRef(Text).drop_front(I)))
      OS << '\'';
    if (Text[I] == '"')
      OS << '"';
    OS << Text[I];
  }
  OS << '"';
}

Error writeCsv(const Profile &P, raw_ostream &OS) {
  std::vector<const Function *> Rows;
  for (const Function &F : P.Functions)
    if (F.IsUsed)
      Rows.push_back(&F);
  llvm::sort(Rows, [M = P.Ranking](const Function *A, const Function *B) {
    return std::forward_as_tuple(B->Self[M], A->Symbol, A->File, A->Line,
                                 A->Md5) <
           std::forward_as_tuple(A->Self[M], B->Symbol, B->File, B->Line,
                                 B->Md5);
  });

  OS << "name,symbol,file,line,kind";
  const Function Any;
  forEachField(P, Any, &Any.External,
               [&](StringRef Name, uint64_t) { OS << ',' << Name; });
  const bool HasSpreads =
      any_of(Rows, [](const Function *F) { return F->Timing != NoIndex; });
  if (HasSpreads)
    forEachField(Spread(),
                 [&](StringRef Name, uint64_t) { OS << ',' << Name; });
  OS << (P.ShowsInside ? ",module\n" : "\n");
  for (const Function *F : Rows) {
    for (const std::string *Text : {&F->Name, &F->Symbol, &F->File}) {
      writeText(*Text, OS);
      OS << ',';
    }
    if (F->Line)
      OS << F->Line;
    OS << ',' << F->kindName();
    forEachField(P, *F, &F->External, [&](StringRef Name, int64_t Amount) {
      OS << ',';
      if (!F->LacksCalls || Name != "calls")
        OS << Amount;
    });
    if (F->Timing != NoIndex)
      forEachField(P.Timings[F->Timing].Durations,
                   [&](StringRef, uint64_t Ns) { OS << ',' << Ns; });
    else if (HasSpreads)
      forEachField(Spread(), [&](StringRef, uint64_t) { OS << ','; });
    if (P.ShowsInside)
      writeText(F->Module, OS << ',');
    OS << '\n';
  }
  return Error::success();
}

} // namespace dwell
