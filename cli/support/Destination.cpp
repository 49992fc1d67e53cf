#include "cli/support/Destination.h"

#include "cli/support/Failure.h"
#include "rt/abi/FileRules.h"

#include <deque>
#include <linux/magic.h>
#include <sys/statfs.h>
#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

/// Only the kernel can follow a link in /proc, and nobody can plant one there.
bool isInProc(const std::filesystem::path &Folder) {
  struct statfs System{};
  return statfs(Folder.c_str(), &System) == 0 &&
         System.f_type == PROC_SUPER_MAGIC;
}

bool isForeign(const struct stat &Entry, const std::filesystem::path &Folder) {
  struct stat Around{};
  return Entry.st_uid != geteuid() && (stat(Folder.c_str(), &Around) != 0 ||
                                       abi::needsItsOwner(Entry, Around));
}

/// Returns 0 or an errno value.
int examine(const std::filesystem::path &Entry, bool MakesFolder,
            struct stat &Status) {
  if (lstat(Entry.c_str(), &Status) == 0)
    return 0;
  if (errno != ENOENT || !MakesFolder ||
      (mkdir(Entry.c_str(), 0775) != 0 && errno != EEXIST))
    return errno;
  return examine(Entry, false, Status);
}

Error errorOf(int Number) {
  return errorCodeToError({Number, std::generic_category()});
}

} // namespace

Expected<Destination> Destination::find(StringRef Wanted, Purpose Use) {
  const std::filesystem::path Whole = Wanted.str();
  std::deque<std::filesystem::path> Left(Whole.begin(), Whole.end());
  Destination Found;
  for (unsigned Links = 0; !Left.empty();) {
    const std::filesystem::path Folder = Found.Path.empty() ? "." : Found.Path;
    const std::filesystem::path Before =
        std::exchange(Found.Path, Found.Path / Left.front());
    Left.pop_front();
    struct stat Status{};
    if (const int Fault =
            examine(Found.Path, Use == ForProcess && !Left.empty(), Status)) {
      if (Fault != ENOENT || !Left.empty())
        return errorOf(Fault);
      break;
    }
    const bool IsLink = S_ISLNK(Status.st_mode) && !isInProc(Folder);
    Found.IsForeign = (IsLink || Left.empty()) && isForeign(Status, Folder);
    if (Use == ForProcess && IsLink && Left.empty())
      Found.IsForeign |= Status.st_uid != geteuid() && Status.st_uid != 0;
    if (Found.IsForeign && !Left.empty())
      return failure("its path has another user's link in a shared folder");
    if (IsLink && !Found.IsForeign) {
      std::error_code Code;
      const std::filesystem::path Next =
          std::filesystem::read_symlink(Found.Path, Code);
      if (Code || ++Links > abi::MaxLinks)
        return errorOf(Code ? Code.value() : ELOOP);
      Left.insert(Left.begin(), Next.begin(), Next.end());
      Found.Path = Before;
    } else if (Left.empty()) {
      Found.Status = Status;
    }
  }
  return Found;
}

} // namespace dwell
