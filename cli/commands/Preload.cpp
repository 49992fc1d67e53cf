#include "cli/commands/Preload.h"

#include "cli/support/Failure.h"
#include "cli/wrapper/Toolchain.h"
#include "rt/abi/Requests.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <cstdlib>
#include <elf.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

void prepend(Variables &Settings, const char *Variable, StringRef Entry) {
  std::string &Value =
      Settings.try_emplace(Variable, StringRef(std::getenv(Variable)))
          .first->second;
  if (!StringRef(Value).contains(Entry))
    Value = (Entry + (Value.empty() ? "" : ":") + Value).str();
}

/// \p Who needs the library, and \p Otherwise is a way to do without it.
Error preload(Variables &Settings, const std::string &Library,
              const std::string &Who, const char *Otherwise) {
  if (const std::error_code Code =
          sys::fs::access(Library, sys::fs::AccessMode::Exist))
    return failure(Who + " needs " + Library + ": " + Code.message());
  // The loader splits LD_PRELOAD at spaces and colons, and its search path at
  // colons and semicolons.
  const StringRef Path = Library;
  if (Path.contains(':') || (Path.contains(' ') && Path.contains(';')))
    return failure(Who + " cannot name " + Library +
                   " to the loader, which would split that path; move dwell, "
                   "or " +
                   Otherwise);
  if (Path.contains(' '))
    prepend(Settings, "LD_LIBRARY_PATH", sys::path::parent_path(Path));
  prepend(Settings, "LD_PRELOAD",
          Path.contains(' ') ? sys::path::filename(Path) : Path);
  // A shared AddressSanitizer would end the program for not coming first.
  prepend(Settings, "ASAN_OPTIONS", "verify_asan_link_order=0");
  return Error::success();
}

uint64_t numOwnFilters() {
  uint64_t Count = 0;
  if (const auto Status = MemoryBuffer::getFileAsStream("/proc/self/status"))
    (*Status)
        ->getBuffer()
        .split("\nSeccomp_filters:")
        .second.ltrim()
        .consumeInteger(10, Count);
  return Count;
}

/// The kernel then tells the program's loader to ignore LD_PRELOAD.
bool gainsRights(const std::string &Path) {
  struct stat Status{};
  stat(Path.c_str(), &Status);
  return ((Status.st_mode & S_ISUID) != 0 && Status.st_uid != getuid()) ||
         ((Status.st_mode & S_ISGID) != 0 && Status.st_gid != getgid()) ||
         (getuid() != 0 &&
          getxattr(Path.c_str(), "security.capability", nullptr, 0) > 0);
}

/// The part of \p T that lies outside \p Bytes is left as zeroes.
template <class T> T readAt(StringRef Bytes, uint64_t Offset) {
  T Value{};
  copy(Bytes.substr(Offset, sizeof Value), reinterpret_cast<char *>(&Value));
  return Value;
}

ProgramKind kindOfElf(StringRef Bytes) {
#ifdef __x86_64__
  constexpr unsigned OwnMachine = EM_X86_64;
#else
  constexpr unsigned OwnMachine = EM_AARCH64;
#endif
  const auto Header = readAt<Elf64_Ehdr>(Bytes, 0);
  if (Header.e_ident[EI_CLASS] != ELFCLASS64 || Header.e_machine != OwnMachine)
    return ProgramKind::OtherMachine;
  for (unsigned I = 0; I != Header.e_phnum; ++I)
    if (const auto Segment =
            readAt<Elf64_Phdr>(Bytes, Header.e_phoff + I * sizeof(Elf64_Phdr));
        Segment.p_type == PT_INTERP)
      return Bytes.substr(Segment.p_offset, Segment.p_filesz)
                     .contains("ld-linux")
                 ? ProgramKind::Usual
                 : ProgramKind::OtherLibc;
  return ProgramKind::Static;
}

} // namespace

Error preloadLoader(Variables &Settings, StringRef InboxFolder) {
  Settings[abi::PreloadVariable] = itostr(getpid()) + ":" +
                                   utostr(numOwnFilters()) + ":" +
                                   InboxFolder.str();
  return preload(Settings, Toolchain::ofThisProgram().loaderLibrary(),
                 "dwell run", "give it --rebuilt-only");
}

Error preloadHeapRecorder(Variables &Settings) {
  return preload(Settings, Toolchain::ofThisProgram().heapLibrary(), "--heap",
                 "link with --dwell-heap");
}

ProgramKind kindOfProgram(const std::string &Word) {
  const ErrorOr<std::string> Path =
      Word.empty() ? Word : sys::findProgramByName(Word);
  if (!Path || !sys::fs::is_regular_file(*Path))
    return ProgramKind::Usual;
  // The loader has no loader of its own, but preloads into what it runs.
  if (sys::path::filename(*Path).contains("ld-linux"))
    return ProgramKind::Usual;
  if (gainsRights(*Path))
    return ProgramKind::SetId;
  const auto File = MemoryBuffer::getFile(*Path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  return File && (*File)->getBuffer().take_front(SELFMAG) == ELFMAG
             ? kindOfElf((*File)->getBuffer())
             : ProgramKind::Usual;
}

} // namespace dwell
