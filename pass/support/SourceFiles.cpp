#include "pass/support/SourceFiles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

#include "rt/abi/SourceDigest.h"

using namespace llvm;

namespace dwell {
namespace {

std::string joined(StringRef Folder, StringRef File) {
  SmallString<256> Path(sys::path::is_absolute(File) ? "" : Folder);
  sys::path::append(Path, File);
  return std::string(Path);
}

std::string withoutDots(StringRef Path) {
  SmallString<256> Result(Path);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

std::string workingFolder() {
  SmallString<256> Folder;
  return sys::fs::current_path(Folder) ? "" : std::string(Folder);
}

} // namespace

SourceFile::SourceFile(std::string Path, std::string Spelling)
    : Path(std::move(Path)), RealPath(withoutDots(Spelling)),
      Spelling(std::move(Spelling)) {}

const MemoryBuffer *SourceFile::contents() {
  if (!Contents) {
    // Reading a pipe again would wait, or take another reader's input.
    Contents.emplace();
    if (sys::fs::is_regular_file(Spelling))
      if (auto Read = MemoryBuffer::getFile(Spelling))
        Contents = std::move(*Read);
  }
  return Contents->get();
}

const std::string &SourceFile::digest() {
  if (Digest.empty() && contents())
    Digest = abi::sourceDigest<MD5>(contents()->getBuffer()).str().str();
  return Digest;
}

const std::vector<StringRef> &SourceFile::lines() {
  if (Lines.empty() && contents())
    for (const StringRef Line : split(contents()->getBuffer(), '\n'))
      Lines.push_back(Line);
  return Lines;
}

SourceFiles::SourceFiles(const Module &M, const Compiler &Host)
    : Host(Host), Here(workingFolder()),
      ShownHere(mapped(
          Host.CompilationFolder.empty() ? Here : Host.CompilationFolder)),
      Compiled(compiledFile(M.getSourceFileName())) {}

/// Of several maps that match, the last one counts.
std::string SourceFiles::mapped(StringRef Path) const {
  for (const PrefixMap &Each : reverse(Host.PrefixMaps))
    if (Path.consume_front(Each.Real))
      return Each.Shown + Path.str();
  return Path.str();
}

/// Returns the paths that a map could have turned into \p Path.
std::vector<std::string> SourceFiles::originsOf(StringRef Path) const {
  std::vector<std::string> Origins;
  for (const PrefixMap &Each : reverse(Host.PrefixMaps))
    if (StringRef Rest = Path; Rest.consume_front(Each.Shown))
      Origins.push_back(Each.Real + Rest.str());
  return Origins;
}

/// The IR holds only mapped paths, so this looks for an origin that exists.
std::string SourceFiles::realPathOf(const DIFile &File) const {
  const std::string Whole = joined(File.getDirectory(), File.getFilename());
  std::vector<std::string> Candidates = originsOf(Whole);
  // A name that the command gave relative to the working folder is mapped apart
  // from that folder.
  if (File.getDirectory() == ShownHere) {
    append_range(Candidates, originsOf(File.getFilename()));
    Candidates.push_back(File.getFilename().str());
  }
  const auto Found = find_if(Candidates, [](const std::string &Each) {
    return sys::fs::exists(Each);
  });
  return joined(Here, Found == Candidates.end() ? Whole : *Found);
}

SourceFile SourceFiles::compiledFile(StringRef Name) const {
  return {withoutDots(joined(sys::path::is_absolute(Name) ? "" : ShownHere,
                             mapped(Name))),
          joined(Here, Name)};
}

SourceFile &SourceFiles::get(const DIFile &File) {
  if (const auto Known = Files.find(&File); Known != Files.end())
    return Known->second;
  const std::string Path =
      withoutDots(joined(File.getDirectory(), File.getFilename()));
  return Files
      .try_emplace(&File, Path,
                   Path == Compiled.Path ? Compiled.Spelling : realPathOf(File))
      .first->second;
}

SourceFile &SourceFiles::of(const Function &F) {
  const DISubprogram *Source = F.getSubprogram();
  return Source && !Source->getFilename().empty() ? get(*Source->getFile())
                                                  : Compiled;
}

} // namespace dwell
