#include "cli/wrapper/Link.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace dwell {
namespace {

/// From this version on, ThinLTO splits coroutines only at link time.
constexpr unsigned SplitsCoroutinesInLink = 20;

constexpr char Unwinder[] = "libgcc_s.so.1";

bool anyMatches(const Flags &Words, StringRef Pattern) {
  const Regex Compiled(Pattern);
  return any_of(Words, [&](StringRef Word) { return Compiled.match(Word); });
}

/// Whether the version script at \p Path names its versions. A pipe is not
/// read, because only the linker may do that.
bool namesVersions(const std::string &Path) {
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto File = MemoryBuffer::getFile(Path);
  StringRef Text = File ? (*File)->getBuffer().ltrim() : "";
  while (Text.take_front() == "#" || Text.take_front(2) == "/*")
    Text = Text.split(Text.front() == '#' ? "\n" : "*/").second.ltrim();
  return !Text.empty() && Text.front() != '{';
}

} // namespace

Link::Link(const Toolchain &Tools, const Request &Asked, Flags Command)
    : Tools(Tools), Asked(Asked), Command(std::move(Command)) {
  if (has({"-r", "--relocatable"}))
    Kind = LinkKind::Partial;
  else if (has({"-shared", "--shared", "-Bshareable"}))
    Kind = LinkKind::SharedLibrary;
  // Look for the dynamic linker and not for -static, which a later -Bdynamic
  // may undo.
  else if (has({"-dynamic-linker"}))
    Kind = LinkKind::DynamicProgram;
  else
    Kind = LinkKind::StaticProgram;
}

bool Link::has(ArrayRef<StringRef> Words) const {
  return any_of(Command,
                [&](StringRef Word) { return is_contained(Words, Word); });
}

/// A linker's option has one dash or two, and its value follows an equals sign
/// or is the next word.
Flags Link::valuesOf(StringRef Option) const {
  Flags Values;
  for (size_t I = 0; I < Command.size(); ++I) {
    StringRef Word = Command[I];
    if (!(Word.consume_front("--") || Word.consume_front("-")) ||
        !Word.consume_front(Option))
      continue;
    if (Word.consume_front("="))
      Values.push_back(Word.str());
    else if (Word.empty() && I + 1 < Command.size())
      Values.push_back(Command[++I]);
  }
  return Values;
}

bool Link::isLinker(StringRef Name) const {
  SmallString<128> Path;
  if (sys::fs::real_path(Command.front(), Path))
    Path = Command.front();
  return sys::path::filename(Path).contains(Name);
}

bool Link::findsLibrary(StringRef File) const {
  return any_of(Command, [&](StringRef Word) {
    return Word.consume_front("-L") && sys::fs::exists(Word + "/" + File);
  });
}

/// Whether the driver adds a C++ library, which then follows dwell's flags.
bool Link::endsWithCxxLibrary() const {
  const Flags Libraries = {"-lstdc++", "-lc++"};
  return any_of(Libraries, [&](const std::string &Each) {
    return count(Command, Each) > count(Asked.ClangArguments, Each);
  });
}

HeapWraps Link::heapWraps() const {
  // A sanitizer's reports would lose the callers of a wrapped function.
  if (Kind == LinkKind::DynamicProgram &&
      anyMatches(Command, "libclang_rt\\.(a|hwa|l|m|t)san"))
    return HeapWraps::Nothing;
  return endsWithCxxLibrary() ? HeapWraps::MallocAndNew : HeapWraps::Malloc;
}

bool Link::isProgram() const {
  return Kind == LinkKind::DynamicProgram || Kind == LinkKind::StaticProgram;
}

StringRef Link::optionThatOmitsLibraries() const {
  for (const StringRef Option :
       {"-nostdlib", "--no-standard-libraries", "-nodefaultlibs", "-nolibc"})
    if (Asked.has(Option))
      return Option;
  return "";
}

StringRef Link::optionThatOmitsLibc() const {
  if (!isProgram())
    return "";
  const StringRef Option = optionThatOmitsLibraries();
  if (!anyMatches(Command, "^(-l|--library=)c$|(^|/|:)libc\\.(a|so[.0-9]*)$"))
    return Option;
  // In a static program, only libc's start file sets up thread-local storage.
  if (Kind == LinkKind::StaticProgram && !anyMatches(Command, "crt1\\.o$"))
    return Asked.has({"-nostartfiles"}) ? "-nostartfiles" : Option;
  return "";
}

Flags Link::leadingFlags() const {
  if (Kind == LinkKind::Partial)
    return {};
  // The user's own --build-id comes later, and so wins.
  Flags Result = {Toolchain::buildIdFlag()};
  // The runtime must come before a libc that the user names, and its data
  // before arrays that are too large for its 32-bit addresses to span.
  if (isProgram() && (!optionThatOmitsLibraries().empty() ||
                      Asked.has({"-mcmodel=medium", "-mcmodel=large"})))
    append_range(Result, forLinker({"--whole-archive", Tools.runtimeArchive(),
                                    "--no-whole-archive"}));
  if (Asked.LinksHeapRecorder && Kind == LinkKind::DynamicProgram &&
      heapWraps() != HeapWraps::Nothing)
    append_range(Result, forLinker({Tools.heapWrappers()}));
  return Result;
}

/// Libraries have fast probes only if they bind to the program's runtime.
Flags Link::exportFlags() const {
  // gold warns of each exported name that is hidden.
  if (anyMatches(valuesOf("exclude-libs"), "(^|[,:])ALL($|[,:])|libdwell"))
    return {};
  Flags Result = {Tools.exportListFlag()};
  // bfd takes no second version script beside one that names no version.
  if (const Flags Scripts = valuesOf("version-script");
      !Scripts.empty() &&
      (isLinker("gold") || isLinker("lld") || all_of(Scripts, namesVersions)))
    Result.push_back("--version-script=" + Tools.optionFile("exports.map"));
  return Result;
}

Flags Link::trailingFlags() const {
  if (Kind == LinkKind::Partial)
    return {};
  Flags Result = Tools.runtimeFlags(Kind);
  if (Asked.LinksHeapRecorder)
    append_range(Result, Tools.heapFlags(Kind, heapWraps()));
  // A static PIE that exports a thread-local variable crashes before main.
  if (Kind == LinkKind::DynamicProgram)
    append_range(Result, exportFlags());
  // The probes' landing pads need the unwinder, where the program itself may
  // not. A static libc always does.
  if (Kind != LinkKind::StaticProgram && findsLibrary(Unwinder) &&
      !optionThatOmitsLibraries().empty() &&
      !anyMatches(Command, "(-l|lib)(gcc_s|gcc_eh|unwind)($|\\.)"))
    Result.insert(Result.end(), {"--push-state", "-Bdynamic", "--as-needed",
                                 std::string("-l:") + Unwinder, "--pop-state"});
  // Of the linkers, only lld can load a pass plugin.
  if (Toolchain::llvmVersion() >= SplitsCoroutinesInLink &&
      has({"-plugin-opt=thinlto"}) && isLinker("lld"))
    Result.push_back("--load-pass-plugin=" + Tools.plugin());
  return forLinker(Result);
}

} // namespace dwell
