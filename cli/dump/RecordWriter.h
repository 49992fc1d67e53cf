// Writes the lines of a dump, and counts them for its end record.

#ifndef DWELL_CLI_DUMP_RECORDWRITER_H
#define DWELL_CLI_DUMP_RECORDWRITER_H

#include "rt/abi/DumpFormat.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

#include <charconv>

namespace dwell {

/// The number under which each site and each path of phases was written.
struct WrittenNumbers {
  std::vector<int64_t> Sites, Paths;
};

/// The value of a field that is left out unless \p Condition holds.
inline llvm::json::Value when(bool Condition, llvm::json::Value Value) {
  return Condition ? std::move(Value) : nullptr;
}

class RecordWriter {
public:
  using Field = std::pair<llvm::StringRef, llvm::json::Value>;

  /// \p Earlier is the number of lines that the dump has already.
  RecordWriter(llvm::raw_ostream &OS, uint64_t Earlier)
      : OS(OS), Records(Earlier) {}

  /// A null field is left out.
  void record(llvm::StringRef Kind, llvm::ArrayRef<Field> Fields) {
    llvm::json::OStream J(OS);
    J.object([&] {
      J.attribute("record", Kind);
      for (const auto &[Name, Value] : Fields)
        if (Value.kind() != llvm::json::Value::Null)
          J.attribute(Name, Value);
    });
    OS << '\n';
    ++Records;
  }

  /// Adds a list of numbers to the open record, or starts one whose kind and
  /// last field are \p Kind. \p Before is the text of its other fields, each
  /// with a comma. Call endList before any other record.
  void addToList(llvm::StringRef Kind, llvm::ArrayRef<int64_t> Numbers,
                 llvm::StringRef Before = "") {
    if (ListSize++ == 0)
      OS << R"({"record":")" << Kind << R"(",)" << Before << '"' << Kind
         << R"(":[)";
    else
      OS << ',';
    char Text[24] = {'['};
    for (const int64_t Number : Numbers) {
      OS.write(Text,
               std::to_chars(Text + 1, std::end(Text), Number).ptr - Text);
      Text[0] = ',';
    }
    OS << ']';
    if (ListSize == format::RowsPerRecord)
      endList();
  }

  void endList() {
    if (ListSize == 0)
      return;
    OS << "]}\n";
    ListSize = 0;
    ++Records;
  }

  void end() { record("end", {{"records", Records}}); }

private:
  llvm::raw_ostream &OS;
  uint64_t Records;
  unsigned ListSize = 0;
};

} // namespace dwell

#endif
