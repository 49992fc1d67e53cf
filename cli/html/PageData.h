// Puts data into a page.

#ifndef DWELL_CLI_HTML_PAGEDATA_H
#define DWELL_CLI_HTML_PAGEDATA_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/JSON.h"

namespace dwell {

/// JSON that the page's scripts read by its id.
struct DataElement {
  llvm::StringRef Id;
  llvm::function_ref<void(llvm::json::OStream &)> Write;
};

/// \p Text is one of those in PageText.h.
void writeDocument(llvm::StringRef Text, llvm::ArrayRef<DataElement> Data,
                   llvm::raw_ostream &OS);

/// JavaScript rounds whole numbers past 2^53, so those are written as strings.
/// So that sums stay exact too, the limit is far lower.
template <typename Integer> llvm::json::Value exactCount(Integer Count) {
  constexpr int64_t Limit = int64_t{1} << 32;
  const auto Value = static_cast<int64_t>(Count);
  if (-Limit < Value && Value < Limit)
    return Value;
  return std::to_string(Count);
}

/// NoIndex is -1 in a page.
int64_t pageIndex(uint32_t Index);

llvm::json::Array printableList(llvm::ArrayRef<std::string> Texts);

/// Writes the attribute \p Name as an array of \p ValueOf each of \p Items.
template <typename Range, typename Getter>
void writeColumn(llvm::json::OStream &J, llvm::StringRef Name,
                 const Range &Items, Getter ValueOf) {
  J.attributeArray(Name, [&] {
    for (const auto &Each : Items)
      J.value(ValueOf(Each));
  });
}

/// Writes the attribute \p Name as an array of objects, whose attributes
/// \p WriteFields writes.
template <typename Range, typename Writer>
void writeObjects(llvm::json::OStream &J, llvm::StringRef Name,
                  const Range &Items, Writer WriteFields) {
  J.attributeArray(Name, [&] {
    for (const auto &Each : Items)
      J.object([&] { WriteFields(Each); });
  });
}

} // namespace dwell

#endif
