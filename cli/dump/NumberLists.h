// Reads lists of integers without the JSON parser. Rows and events are nearly
// all of a large dump.

#ifndef DWELL_CLI_DUMP_NUMBERLISTS_H
#define DWELL_CLI_DUMP_NUMBERLISTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <charconv>

namespace dwell {

/// \p Rest is the end of a record, such as `[1,2],[3]]}`, without spaces. Calls
/// \p Visit with each list, which is never empty. Returns false as soon as
/// \p Visit does, or the text turns out to be spelled otherwise.
template <typename Visitor>
bool scanLists(llvm::StringRef Rest, Visitor Visit) {
  llvm::SmallVector<int64_t, 16> List;
  do {
    List.clear();
    for (char Separator = '['; !Rest.empty() && Rest.front() == Separator;
         Separator = ',') {
      const auto [End, Fault] =
          std::from_chars(Rest.begin() + 1, Rest.end(), List.emplace_back());
      if (Fault != std::errc())
        return false;
      Rest = llvm::StringRef(End, Rest.end() - End);
    }
    if (List.empty() || !Visit(llvm::ArrayRef<int64_t>(List)))
      return false;
  } while (Rest.consume_front("],"));
  return Rest == "]]}";
}

} // namespace dwell

#endif
