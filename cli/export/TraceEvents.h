// Spells the events of Chrome's trace format. A trace may have millions, so
// their names are quoted once and no JSON value is built.

#ifndef DWELL_CLI_EXPORT_TRACEEVENTS_H
#define DWELL_CLI_EXPORT_TRACEEVENTS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <string>

namespace dwell {

/// Returns \p Text as a JSON string without control characters.
std::string quotedForTrace(llvm::StringRef Text);

struct TraceTrack {
  uint64_t Pid, Tid;
};

class TraceEvents {
public:
  /// No event may start before \p FirstNs, which counts from the Unix epoch.
  TraceEvents(int64_t FirstNs, llvm::raw_ostream &OS);

  /// The viewers order processes and tracks by \p Position.
  void nameProcess(uint64_t Pid, llvm::StringRef Name, uint64_t Position);
  void nameTrack(TraceTrack On, llvm::StringRef Name, uint64_t Position);

  /// \p Args is the text of an object's fields, or empty.
  void slice(TraceTrack On, llvm::StringRef QuotedName,
             llvm::StringRef Category, int64_t StartNs, int64_t EndNs,
             llvm::StringRef Args = "");
  void counter(TraceTrack On, llvm::StringRef QuotedName, int64_t AtNs,
               int64_t Value);

  void finish();

private:
  void begin(char Kind, TraceTrack On, llvm::StringRef QuotedName);
  void describe(llvm::StringRef What, TraceTrack On, llvm::StringRef Name,
                uint64_t Position);
  void writeMicroseconds(llvm::StringRef Field, uint64_t Ns);

  llvm::raw_ostream &OS;
  int64_t OriginNs;
  const char *Separator = "\n";
};

} // namespace dwell

#endif
