// One record of a dump, and its fields with their types checked.

#ifndef DWELL_CLI_DUMP_FIELDS_H
#define DWELL_CLI_DUMP_FIELDS_H

#include "cli/dump/Limits.h"
#include "cli/model/Process.h"

#include "llvm/Support/JSON.h"

namespace dwell {

/// How many numbers a list must have, and how many of them are read at most.
struct ListSize {
  ListSize(size_t Least, size_t Most) : Least(Least), Most(Most) {}
  ListSize(size_t Exactly) : ListSize(Exactly, Exactly) {}

  size_t Least, Most;
};

/// An absent field reads as empty or 0. So does a malformed one, and takeError
/// then reports the first of those. The reader of a record therefore needs only
/// one check, at its end.
class Fields {
public:
  static llvm::Expected<Fields> parse(llvm::StringRef Line);

  bool has(llvm::StringRef Name) const { return find(Name) != nullptr; }
  void require(llvm::StringRef Name);

  std::string text(llvm::StringRef Name);
  std::vector<std::string> texts(llvm::StringRef Name);
  bool flag(llvm::StringRef Name);
  int64_t integer(llvm::StringRef Name);
  uint64_t count(llvm::StringRef Name, uint64_t Max = limits::Sum);

  /// The field \p Name holds a list of lists. Calls \p Visit with the first
  /// \p Size integers of each. A position for which \p IsIgnored is true may
  /// hold anything, and reads as 0.
  llvm::Error
  forEachList(llvm::StringRef Name, ListSize Size,
              llvm::function_ref<llvm::Error(llvm::ArrayRef<int64_t>)> Visit,
              llvm::function_ref<bool(size_t)> IsIgnored = {});

  llvm::Error takeError();

private:
  explicit Fields(llvm::json::Object Object) : Object(std::move(Object)) {}
  const llvm::json::Value *find(llvm::StringRef Name) const;
  void complain(llvm::StringRef Name, const llvm::Twine &Fault);

  llvm::json::Object Object;
  std::string FirstFault;
};

/// Returns the kind of the record on \p Line, or nothing if it is none. Most
/// lines need no parser for that.
std::string kindOfRecord(llvm::StringRef Line);

Process readProcess(Fields &Record);

} // namespace dwell

#endif
