#include "cli/dump/DumpFinder.h"

#include "cli/model/RunMembers.h"
#include "cli/support/Failure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <glob.h>
#include <set>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

constexpr StringLiteral Extension = ".dwell";

struct Candidate {
  std::string File;
  sys::TimePoint<> Modified;
  /// The process that wrote the file. A merged or unreadable dump has none, nor
  /// has one of only a span of time. It counts as a run by itself.
  std::optional<Process> Writer;
  /// When the last of its processes wrote its dump, or 0.
  uint64_t WrittenNs = 0;
};

Candidate examine(const std::string &File) {
  Candidate Result;
  Result.File = File;
  fs::file_status Status;
  // Opening a pipe would block, or take its data.
  if (fs::status(File, Status) || !fs::is_regular_file(Status))
    return Result;
  Result.Modified = Status.getLastModificationTime();
  Expected<std::vector<Process>> Processes = readProcesses(File);
  if (errorToBool(Processes.takeError()))
    return Result;
  if (Processes->size() == 1 && Processes->front().SinceNs == 0)
    Result.Writer = Processes->front();
  for (const Process &Each : *Processes)
    Result.WrittenNs = std::max(Result.WrittenNs, Each.WrittenNs);
  return Result;
}

std::vector<Candidate> newestFirst(ArrayRef<std::string> Files) {
  std::vector<Candidate> All;
  for (const std::string &File : Files)
    All.push_back(examine(File));
  // File times are coarse, so two short runs may share one.
  const auto Age = [](const Candidate &C) {
    return std::make_tuple(C.Modified, C.WrittenNs, StringRef(C.File));
  };
  std::sort(
      All.begin(), All.end(),
      [&](const Candidate &A, const Candidate &B) { return Age(A) > Age(B); });
  // Copying changes files' times, so dumps that say when they were written are
  // put in that order among themselves. A merge is newer than its inputs.
  const auto IsDated = [](const Candidate &C) { return C.WrittenNs != 0; };
  std::vector<Candidate> Dated;
  copy_if(All, std::back_inserter(Dated), IsDated);
  std::stable_sort(Dated.begin(), Dated.end(),
                   [](const Candidate &A, const Candidate &B) {
                     return std::make_pair(A.WrittenNs, !A.Writer) >
                            std::make_pair(B.WrittenNs, !B.Writer);
                   });
  auto Next = Dated.begin();
  for (Candidate &C : All)
    if (IsDated(C))
      C = *Next++;
  return All;
}

/// Returns the files of the run that the first of \p All belongs to. Of several
/// dumps of one process it takes the newest, which holds all that the others
/// do.
FileList runOfFirst(const std::vector<Candidate> &All) {
  if (!All.front().Writer)
    return {All.front().File};
  std::vector<const Process *> Writers;
  Writers.reserve(All.size());
  for (const Candidate &C : All)
    Writers.push_back(C.Writer ? &*C.Writer : nullptr);
  FileList Run;
  for (const size_t Index : takeRun(0, Writers))
    Run.push_back(All[Index].File);
  std::sort(Run.begin(), Run.end());
  return Run;
}

Expected<FileList> dumpsIn(StringRef Folder) {
  FileList Files;
  std::error_code Code;
  for (fs::directory_iterator It(Folder, Code), End; !Code && It != End;
       It.increment(Code)) {
    const StringRef Path = sys::path::remove_leading_dotslash(It->path());
    // Hidden files are left out, as they are from a shell's *.dwell.
    if (sys::path::extension(Path) == Extension &&
        sys::path::filename(Path).front() != '.' && fs::is_regular_file(Path))
      Files.push_back(Path.str());
  }
  if (Code)
    return failure(Folder + ": " + Code.message());
  if (Files.empty() && Folder == ".")
    return failure("no *.dwell file in this folder; run a program under "
                   "dwell run first, or name a dump");
  if (Files.empty())
    return failure(Folder + ": no *.dwell file in this folder");
  std::sort(Files.begin(), Files.end());
  return Files;
}

/// Returns a glob that matches every path that the DWELL_OUT value \p Pattern
/// can expand to, including those with the suffix that the runtime adds to
/// avoid another dump.
std::string globFor(StringRef Pattern) {
  const bool HasExtension = Pattern.consume_back(Extension);
  std::string Glob;
  while (!Pattern.empty()) {
    if (Pattern.consume_front("%%")) {
      Glob += '%';
    } else if (Pattern.size() > 1 && Pattern.front() == '%') {
      Glob += '*';
      Pattern = Pattern.drop_front(2);
    } else {
      if (StringRef("\\*?[").contains(Pattern.front()))
        Glob += '\\';
      Glob += Pattern.front();
      Pattern = Pattern.drop_front();
    }
  }
  return Glob + "*" + (HasExtension ? Extension.str() : "");
}

} // namespace

Expected<FileList> findNewestRun(StringRef Folder) {
  Expected<FileList> Files = dumpsIn(Folder);
  if (!Files)
    return Files;
  std::vector<Candidate> All = newestFirst(*Files);
  erase_if(All, [](const Candidate &C) {
    return C.WrittenNs == 0 && !fs::exists(C.File);
  });
  return All.empty() ? findNewestRun(Folder) : runOfFirst(All);
}

Expected<FileList> findDumps(ArrayRef<std::string> Arguments) {
  if (Arguments.empty())
    return findNewestRun(".");
  FileList Files;
  for (const std::string &Argument : Arguments) {
    if (Argument == "-" || !fs::is_directory(Argument)) {
      Files.push_back(Argument == "-" ? "/dev/stdin" : Argument);
      continue;
    }
    Expected<FileList> Inside = dumpsIn(Argument);
    if (!Inside)
      return Inside;
    append_range(Files, *Inside);
  }
  return Files;
}

Expected<DumpList> findAndListDumps(ArrayRef<std::string> Arguments) {
  Expected<FileList> Files = findDumps(Arguments);
  if (!Files)
    return Files.takeError();
  std::set<StringRef> Named(Arguments.begin(), Arguments.end());
  Named.insert("/dev/stdin");
  return listDumps(*Files,
                   [&](StringRef File) { return Named.count(File) == 0; });
}

FileList filesOf(const DumpList &Dumps) {
  FileList Files;
  for (const StoredDump &Each : Dumps)
    if (Files.empty() || Files.back() != Each.File)
      Files.push_back(Each.File);
  return Files;
}

std::string absolutePattern(std::string Pattern, StringRef Folder) {
  if (Pattern.empty() || Pattern.back() == '/')
    Pattern += "%e.%p.dwell";
  if (sys::path::is_absolute(Pattern))
    return Pattern;
  return join(split(Folder.rtrim('/'), '%'), "%%") + "/" + Pattern;
}

FileList filesOfPattern(StringRef Pattern) {
  glob_t Found{};
  glob(globFor(Pattern).c_str(), GLOB_PERIOD, nullptr, &Found);
  FileList Files(Found.gl_pathv, Found.gl_pathv + Found.gl_pathc);
  globfree(&Found);
  if (sys::path::extension(Pattern) != ".tmp")
    erase_if(Files, [](StringRef File) {
      return sys::path::extension(File) == ".tmp";
    });
  return Files;
}

FileList findRun(ArrayRef<std::string> Files, StringRef Run) {
  std::vector<Candidate> All = newestFirst(Files);
  erase_if(All, [&](const Candidate &C) {
    return !C.Writer || C.Writer->Run != Run;
  });
  return All.empty() ? FileList() : runOfFirst(All);
}

} // namespace dwell
