// One row a function, with the fields of the JSON export.

#include "cli/export/Exports.h"
#include "cli/support/Text.h"

#include "llvm/ADT/STLExtras.h"

#include <tuple>

using namespace llvm;

namespace dwell {

static bool startsFormula(StringRef Cell) {
  // Some East Asian locales take the full-width signs too.
  static constexpr StringLiteral Signs[] = {"=",  "+",  "-",  "@",
                                            "＝", "＋", "－", "＠"};
  Cell = Cell.ltrim(" \"");
  return any_of(Signs, [Cell](StringRef Sign) {
    return Cell.take_front(Sign.size()) == Sign;
  });
}

/// An apostrophe keeps a spreadsheet from running a cell. Where the list
/// separator is a semicolon, a cell starts after each of those as well.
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
  OS << "\",";
}

Error writeCsv(const Profile &P, raw_ostream &OS) {
  std::vector<const Function *> Rows;
  for (const Function &F : P.Functions)
    if (F.IsUsed)
      Rows.push_back(&F);
  llvm::sort(Rows, [](const Function *A, const Function *B) {
    return std::tie(B->SelfNs, A->Symbol, A->File, A->Line) <
           std::tie(A->SelfNs, B->Symbol, B->File, B->Line);
  });

  OS << "name,symbol,file,line,kind,calls,self_ns,inclusive_ns,external_ns\n";
  for (const Function *F : Rows) {
    writeText(F->Name, OS);
    writeText(F->Symbol, OS);
    writeText(F->File, OS);
    if (F->Line)
      OS << F->Line;
    OS << ',' << (F->IsExternal ? "external" : "function") << ',' << F->Calls
       << ',' << F->SelfNs << ',' << F->InclusiveNs << ',' << F->ExternalNs
       << '\n';
  }
  return Error::success();
}

} // namespace dwell
