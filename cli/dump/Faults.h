// The errors that the readers of several kinds of record share.

#ifndef DWELL_CLI_DUMP_FAULTS_H
#define DWELL_CLI_DUMP_FAULTS_H

#include "cli/support/Failure.h"
#include "cli/support/Units.h"

#include "llvm/ADT/ArrayRef.h"

namespace dwell {

inline llvm::Error inFile(llvm::StringRef File, llvm::Error E) {
  return E ? failure(File + ": " + toString(std::move(E))) : std::move(E);
}

inline llvm::Error onLine(uint64_t Number, llvm::Error E) {
  return failure("line " + llvm::Twine(Number) + ": " + toString(std::move(E)));
}

inline bool isIndex(int64_t Number, size_t Count) {
  return Number >= 0 && static_cast<size_t>(Number) < Count;
}

inline llvm::Error noSuch(llvm::StringRef Holder, llvm::StringRef Noun,
                          int64_t Number) {
  return failure(Holder + " names " + Noun + " " + llvm::Twine(Number) +
                 ", which does not come before it");
}

/// Returns the index that a dump's \p Number stands for.
inline llvm::Expected<uint32_t> indexFor(int64_t Number,
                                         llvm::ArrayRef<uint32_t> Indexes,
                                         llvm::StringRef Holder,
                                         llvm::StringRef Noun) {
  if (!isIndex(Number, Indexes.size()))
    return noSuch(Holder, Noun, Number);
  return Indexes[Number];
}

inline llvm::Error changedWhileRead() {
  return failure("it changed while it was read; try again, or read a copy");
}

inline llvm::Error overflow() {
  return failure("the figures overflow: their sum is past 2^63");
}

inline llvm::Error tooMany(size_t Limit, llvm::StringRef Noun) {
  return failure("more than " + countOf(Limit, Noun) + ", the reader's limit");
}

} // namespace dwell

#endif
