#include "cli/wrapper/Request.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace dwell {
namespace {

struct Option {
  StringLiteral Name;
  /// What the value is called; empty for a switch.
  StringLiteral Value;
  StringLiteral Help;

  std::string usage() const {
    return ("--dwell-" + Name + (Value.empty() ? "" : "=") + Value).str();
  }
};

constexpr Option Options[] = {
    {"external", "GLOB", "time calls to it apart; also @alloc @libc @indirect"},
    {"skip", "GLOB", "no probes; its time is its caller's"},
    {"keep", "GLOB", "keep its row where it is inlined"},
    {"lines", "GLOB", "hits and time for each of its lines"},
    {"only", "GLOB", "profile nothing else"},
    {"list", "FILE", "rules from a file, such as 'skip src:vendor/*'"},
    {"whole-loops", "", "with lines, time a loop as one statement"},
    {"no-default-externals", "", "blocking libc calls are not external"},
    {"keep-tail-calls", "", "sibling calls stay jumps"},
    {"runtime", "FOLDER", "link the runtime in FOLDER, for another target"},
};

Error usageError(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

const Option &nearestOption(StringRef Name) {
  std::string Lower = Name.lower();
  return *std::min_element(std::begin(Options), std::end(Options),
                           [&](const Option &A, const Option &B) {
                             return A.Name.edit_distance(Lower) <
                                    B.Name.edit_distance(Lower);
                           });
}

/// \p Text is what follows "--dwell-".
Error addOption(Request &Result, StringRef Text) {
  auto [Name, Value] = Text.split('=');
  const Option &Nearest = nearestOption(Name);
  if (Nearest.Name != Name)
    return usageError("unknown option --dwell-" + Name + "; did you mean " +
                      Nearest.usage() + "?");
  if (Nearest.Value.empty() && Text != Name)
    return usageError(Nearest.usage() + " takes no value");
  if (!Nearest.Value.empty() && Value.empty())
    return usageError("--dwell-" + Name + " needs a value: " + Nearest.usage());

  if (Name == "runtime") {
    // It becomes a library's run path, which must not depend on the folder.
    SmallString<128> Folder;
    if (std::error_code Cause = sys::fs::real_path(Value, Folder))
      return usageError("--dwell-" + Text + ": " + Cause.message());
    Result.RuntimeFolder = Folder.str().str();
    return Error::success();
  }
  // Builds repeat their flags, and LLVM 14 refuses a switch given twice.
  std::string ForPlugin = ("-dwell-" + Text).str();
  if (is_contained(Result.PluginOptions, ForPlugin))
    return Error::success();
  Result.PluginOptions.push_back(ForPlugin);
  if (Name == "list")
    Result.ListFiles.push_back(Value.str());
  return Error::success();
}

/// Whether the word after \p Argument is its value and may look like an option.
bool passesNextWordOn(StringRef Argument) {
  return Argument == "-mllvm" || Argument.consume_front("-X");
}

} // namespace

bool Request::has(ArrayRef<StringRef> Names) const {
  for (size_t I = 0; I < ClangArguments.size(); ++I) {
    if (is_contained(Names, ClangArguments[I]))
      return true;
    if (passesNextWordOn(ClangArguments[I]))
      ++I;
  }
  return false;
}

Expected<Request> parseRequest(ArrayRef<const char *> Arguments) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *, 64> Words;
  // A file that cannot be read stays as @FILE, for clang to report.
  cl::expandResponseFiles(static_cast<int>(Arguments.size()), Arguments.data(),
                          nullptr, Saver, Words);

  Request Result;
  StringRef Before;
  for (StringRef Word : Words) {
    if (Word.consume_front("--dwell-")) {
      if (Error Problem = addOption(Result, Word))
        return Problem;
      continue;
    }
    // It would turn the flags that link the runtime into file names.
    if (Word == "--")
      continue;
    Result.ClangArguments.push_back(Word.str());
    if (Before == "-o")
      Result.Output = Word.str();
    else if (Word.take_front(2) == "-o" && !passesNextWordOn(Before))
      Result.Output = Word.drop_front(2).str();
    Before = Word;
  }
  return Result;
}

void printOptionHelp(raw_ostream &Out) {
  for (const Option &Each : Options)
    Out << "  " << left_justify(Each.usage(), 30) << Each.Help << '\n';
}

} // namespace dwell
