// The folder of one observer or of `dwell run`, as rt/abi/Requests.h lays down.
// Whoever names it need not have all of the process's rights, so no link that
// they could have made is followed.

#ifndef DWELL_RT_DUMP_INBOX_H
#define DWELL_RT_DUMP_INBOX_H

#include "rt/abi/Requests.h"
#include "rt/dump/Descriptor.h"
#include "rt/dump/DumpWriter.h"
#include "rt/support/Text.h"

namespace dwell {

class Inbox {
public:
  using FileName = FixedText<256>;

  static bool isAddress(const abi::Request &Given) {
    return Given.Place < sizeof abi::InboxPlaces / sizeof *abi::InboxPlaces;
  }

  explicit Inbox(const abi::Request &Address);

  /// It is false if that cannot be told, as when no descriptor is free.
  bool isAbandoned() const;

  void putAnswer(uint32_t Serial);
  /// Returns 0 or an errno value.
  int putLastDump(DumpReason Why);
  void putBirth();

  // These return whether they succeeded.

  bool putEmpty(const char *File);
  bool rename(const char *From, const char *To);
  bool remove(const char *File);

private:
  int putDump(DumpReason Why);

  FileName Name, Part;
  Descriptor Outer, Folder;
};

} // namespace dwell

#endif
