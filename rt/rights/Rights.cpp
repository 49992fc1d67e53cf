#include "rt/rights/Rights.h"

#include <linux/capability.h>
#include <sys/prctl.h>

#include "rt/support/Kernel.h"
#include "rt/support/Text.h"
#include "rt/support/Trie.h"

namespace dwell {
namespace {

/// Returns 0 if the thread has ended.
uint64_t capabilitiesOf(int ThreadId) {
  __user_cap_header_struct Header = {_LINUX_CAPABILITY_VERSION_3, ThreadId};
  __user_cap_data_struct Sets[_LINUX_CAPABILITY_U32S_3] = {};
  if (kernelCall(SYS_capget, &Header, Sets))
    return 0;
  uint64_t Hash = 1;
  for (const __user_cap_data_struct &Each : Sets)
    Hash = mixHash(Hash, uint64_t{Each.effective} << 32 | Each.permitted);
  return Hash;
}

long isDumpable() { return kernelCall(SYS_prctl, PR_GET_DUMPABLE); }

} // namespace

RightsWatch::RightsWatch(int StarterId)
    : WatchedId(StarterId), Own(statusOf(threadId())),
      WasDumpable(isDumpable()) {}

RightsWatch::Status RightsWatch::statusOf(int ThreadId) {
  // A user may be in very many groups. The helper's stack has room for this.
  char Contents[32 << 10];
  FixedText<64> File;
  File.clear() << "/proc/self/task/" << ThreadId << "/status";
  Status Seen = {};
  readFileStart(File.chars(), Contents, sizeof Contents);
  for (Text Rest = Contents; Rest.Size; Rest = Rest.after("\n")) {
    // A thread that has ended is left out of libc's changes.
    if (Rest.startsWith("State:\tZ") || Rest.startsWith("State:\tX"))
      return {};
    const bool IsFilter = Rest.startsWith("Seccomp");
    if (!IsFilter && !Rest.startsWith("Uid:") && !Rest.startsWith("Gid:") &&
        !Rest.startsWith("Groups:") && !Rest.startsWith("Cap") &&
        !Rest.startsWith("NoNewPrivs:"))
      continue;
    uint64_t &Hash = IsFilter ? Seen.Filters : Seen.Credentials;
    for (size_t I = 0; I < Rest.Size && Rest.Bytes[I] != '\n'; ++I)
      Hash = mixHash(Hash, Rest.Bytes[I]);
  }
  return Seen;
}

RightsWatch::Change RightsWatch::check() {
  Status Theirs = statusOf(WatchedId);
  if (!Theirs.Credentials && WatchedId != processId() &&
      !threadExists(WatchedId))
    Theirs = statusOf(WatchedId = processId());
  if (Own.Credentials && Theirs.Credentials) {
    if (Theirs.Filters != Own.Filters)
      return Change::Filter;
    return Theirs.Credentials == Own.Credentials ? Change::None
                                                 : Change::Credentials;
  }
  // Without /proc, as after chroot, two signs remain. The kernel clears the
  // flag when any thread changes user or group, and giving up root costs
  // capabilities.
  const uint64_t Capabilities = capabilitiesOf(WatchedId);
  return isDumpable() != WasDumpable ||
                 (Capabilities && Capabilities != capabilitiesOf(threadId()))
             ? Change::Credentials
             : Change::None;
}

} // namespace dwell
