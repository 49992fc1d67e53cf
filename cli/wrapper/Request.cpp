#include "cli/wrapper/Request.h"

#include "rt/abi/PluginOptions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace dwell {
namespace {

using abi::CompileOption;
using abi::OptionValue;

/// Returns the plugin's options, followed by those that only a wrapper has.
std::vector<CompileOption> allOptions() {
  std::vector<CompileOption> Options(std::begin(abi::PluginOptions),
                                     std::end(abi::PluginOptions));
  Options.push_back({"heap", OptionValue::None,
                     "link the heap recorder, which counts every allocation"});
  Options.push_back({"runtime", OptionValue::Folder,
                     "link the runtime in FOLDER, for another target"});
  return Options;
}

std::string usageOf(const CompileOption &Option) {
  return (Twine("--dwell-") + Option.Name +
          (Option.Value == OptionValue::None ? "" : "=") +
          abi::nameOf(Option.Value))
      .str();
}

CompileOption nearestOption(StringRef Name) {
  const std::string Lower = Name.lower();
  const std::vector<CompileOption> Options = allOptions();
  return *std::min_element(Options.begin(), Options.end(),
                           [&](const CompileOption &A, const CompileOption &B) {
                             return StringRef(A.Name).edit_distance(Lower) <
                                    StringRef(B.Name).edit_distance(Lower);
                           });
}

Error usageError(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

/// \p Text is what follows "--dwell-".
Error addOption(Request &Result, StringRef Text) {
  auto [Name, Value] = Text.split('=');
  const CompileOption Nearest = nearestOption(Name);
  if (Nearest.Name != Name)
    return usageError("unknown option --dwell-" + Name + "; did you mean " +
                      usageOf(Nearest) + "?");
  if (Nearest.Value == OptionValue::None && Text != Name)
    return usageError(usageOf(Nearest) + " takes no value");
  if (Nearest.Value != OptionValue::None && Value.empty())
    return usageError("--dwell-" + Name +
                      " needs a value: " + usageOf(Nearest));

  if (Name == "heap") {
    Result.LinksHeapRecorder = true;
    return Error::success();
  }
  if (Name == "runtime") {
    // The folder becomes a library's run path, so it must be absolute.
    SmallString<128> Folder;
    if (std::error_code Cause = sys::fs::real_path(Value, Folder))
      return usageError("--dwell-" + Text + ": " + Cause.message());
    Result.RuntimeFolder = Folder.str().str();
    return Error::success();
  }
  // The last level holds, though it may repeat one before another.
  if (Nearest.Value == OptionValue::Level)
    erase_if(Result.PluginOptions, [](StringRef Each) {
      return Each.consume_front("-dwell-count=");
    });
  if (Result.addPluginOption(("-dwell-" + Text).str()) &&
      Nearest.Value == OptionValue::File)
    Result.ListFiles.push_back(Value.str());
  return Error::success();
}

/// Whether the word after \p Argument is its value and may look like an option.
bool passesNextWordOn(StringRef Argument) {
  return Argument == "-mllvm" || Argument.consume_front("-X");
}

} // namespace

bool Request::addPluginOption(const std::string &Option) {
  // Builds repeat their flags, and LLVM 14 refuses a switch given twice.
  if (is_contained(PluginOptions, Option))
    return false;
  PluginOptions.push_back(Option);
  return true;
}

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
    // After "--", clang would take the flags that link the runtime for file
    // names.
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
  for (const CompileOption &Each : allOptions())
    Out << "  " << left_justify(usageOf(Each), 30) << Each.Help << '\n';
}

} // namespace dwell
