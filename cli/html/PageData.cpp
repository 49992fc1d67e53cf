#include "cli/html/PageData.h"

#include "cli/html/PageText.h"
#include "cli/model/Index.h"
#include "cli/support/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {

void writeDocument(StringRef Text, ArrayRef<DataElement> Data,
                   raw_ostream &OS) {
  const auto [Before, After] = Text.split(PageDataPlaceholder);
  OS << Before;
  for (const DataElement &Each : Data) {
    std::string Json;
    raw_string_ostream Stream(Json);
    json::OStream J(Stream);
    Each.Write(J);
    OS << "<script id=\"" << Each.Id << R"(" type="application/json">)";
    // Only a `<` can end the element, and JSON has them only in strings.
    ListSeparator Escaped("\\u003c");
    for (const StringRef Piece : split(Json, '<'))
      OS << Escaped << Piece;
    OS << "</script>";
  }
  OS << After;
}

int64_t pageIndex(uint32_t Index) {
  return Index == NoIndex ? -1 : int64_t{Index};
}

json::Array printableList(ArrayRef<std::string> Texts) {
  return json::Array(map_range(Texts, printable));
}

} // namespace dwell
