// How `dwell record` and `dwell top --pid` ask a running process for dumps,
// and how a process reports to `dwell run`. docs/architecture.md describes the
// exchange. The two sides may come from different releases, so nothing here
// changes its meaning.

#ifndef DWELL_RT_ABI_REQUESTS_H
#define DWELL_RT_ABI_REQUESTS_H

#include <signal.h>
#include <stdint.h>

namespace dwell::abi {

/// The name of dwell's thread, as /proc shows it.
inline constexpr char ThreadName[] = "dwell";

/// Only dwell's thread is sent this signal. glibc keeps it for cancelling its
/// own threads, so no program sends it to a whole process.
inline constexpr int RequestSignal = 32;

/// An observer's inbox is PLACE/.dwell-record-FOLDER/SECRET, with both numbers
/// in decimal. Only the observer can list the outer folder, so only a process
/// that has been told the secret can reach the inner one.
inline constexpr const char *InboxPlaces[] = {"/tmp", "/dev/shm", "/"};
inline constexpr char InboxPrefix[] = ".dwell-record-";

/// The observer holds an exclusive flock on this file while it runs.
inline constexpr char InboxLock[] = "lock";

// The endings of the files that a process leaves in an inbox.

/// SERIAL.answer is the dump that a request asked for.
inline constexpr char AnswerEnding[] = ".answer";
/// PID-STARTED.last is the dump of a process that ends, or calls exec.
inline constexpr char LastEnding[] = ".last";
/// PID-BIRTH.born is empty, and announces a forked child.
inline constexpr char BornEnding[] = ".born";
/// PID-STARTED.part is a dump that is being written.
inline constexpr char PartEnding[] = ".part";

// `dwell run` has an inbox too, in which any of its processes may rename and
// remove files. One that may not write its dump leaves it there as a last dump.

/// Its value is PLACE-FOLDER-SECRET, where PLACE is an index of InboxPlaces.
inline constexpr char InboxVariable[] = "DWELL_INBOX";
/// PID-BIRTH-ERROR-PROGRAM.unsaved is empty. ERROR is the errno value of the
/// process's latest dump, or 0 if it has tried none.
inline constexpr char UnsavedEnding[] = ".unsaved";
/// That file gets this name when the process has written a dump.
inline constexpr char SomeSaved[] = "saved";
/// `dwell run` makes this file. A privileged process, which must create nothing
/// where its caller says, removes it.
inline constexpr char NonePrivileged[] = "none-privileged";

/// Its value is PID:FILTERS:FOLDER: the process id of `dwell run`, the number
/// of its seccomp filters, and the outer folder of its inbox. With it the
/// loader gives the runtime to programs that have none. Such a process is
/// **plain** until it loads profiled code, and leaves its dump in the inbox.
inline constexpr char PreloadVariable[] = "DWELL_PRELOAD";
/// A plain process that has used less CPU time leaves no dump, unless it is the
/// run's first. A script may start thousands.
inline constexpr uint64_t ShortestPlainNs = 5'000'000;

struct Request {
  /// Both ask for a dump. From Answer until Finish, the process and the
  /// children that it forks also announce their births and leave last dumps.
  enum Action : uint8_t { Answer, Finish };
  static constexpr uint16_t ThisVersion = 0xd001;

  uint64_t Folder, Secret;
  uint32_t Serial;
  Action What;
  /// An index of InboxPlaces.
  uint8_t Place;
  uint16_t Version;
};

/// A siginfo_t that carries a request. The kernel passes on the first 48 bytes,
/// and rewrites the sender's ids between namespaces.
struct RequestInfo {
  int Signal, Error, Code, Padding;
  int SenderId, SenderUser;
  Request Body;
  char Unused[80];
};
static_assert(sizeof(RequestInfo) == sizeof(siginfo_t));

} // namespace dwell::abi

#endif
