#include "pass/rules/Rules.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include "common/names/Spellings.h"

using namespace llvm;

namespace dwell {
namespace {

constexpr char Spaces[] = " \t\v\f\r";

Error mistake(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

/// A comment starts only at the start of a line or after a space, because a
/// lambda's name contains a '#' and a path may contain two slashes.
StringRef withoutComment(StringRef Line) {
  for (size_t I = 0; I < Line.size(); ++I)
    if ((Line[I] == '#' || Line.substr(I, 3).rtrim(Spaces) == "//") &&
        (I == 0 || StringRef(Spaces).contains(Line[I - 1])))
      return Line.take_front(I);
  return Line;
}

/// Undoes what a word processor or a web page does to spaces and quotes.
std::string asTyped(StringRef Line) {
  constexpr std::pair<StringLiteral, char> Lookalikes[] = {{"\u00a0", ' '},
                                                           {"\u201c", '"'},
                                                           {"\u201d", '"'},
                                                           {"\u2018", '\''},
                                                           {"\u2019", '\''}};
  std::string Typed;
  while (!Line.empty()) {
    const auto *Found = find_if(Lookalikes, [&](const auto &Each) {
      return Line.consume_front(Each.first);
    });
    if (Found != std::end(Lookalikes)) {
      Typed += Found->second;
    } else {
      Typed += Line.front();
      Line = Line.drop_front();
    }
  }
  return Typed;
}

/// Returns the names in a rule that lists several, and nothing for one in which
/// spaces or commas can be part of a single name or path.
SmallVector<StringRef> listedNames(StringRef Pattern) {
  SmallVector<StringRef> Names;
  SplitString(Pattern, Names, " \t,");
  const bool MayBeOne =
      Pattern.find_first_of("(<['\"") != StringRef::npos ||
      Pattern.contains_insensitive("src:") || is_contained(Names, "*") ||
      any_of(Names, [](StringRef Each) {
        return Each.rsplit("::").second == "operator" || Each == "operator";
      });
  if (MayBeOne || (Names.size() == 1 && Names.front() == Pattern.trim(Spaces)))
    Names.clear();
  return Names;
}

} // namespace

Spellings::Spellings(StringRef Symbol, std::string File)
    : Names(spellingsOf(Symbol, File)), File(std::move(File)) {
  // A clone or a part of a coroutine has a suffix such as ".resume". Rules for
  // the original function match it too.
  if (const StringRef Whole = Symbol.split('.').first; Whole != Symbol)
    append_range(Names, spellingsOf(Whole, this->File));
}

Error Globs::add(StringRef Pattern) {
  const bool IsFile = Pattern.take_front(4).equals_insensitive("src:") &&
                      Pattern.substr(4, 1) != ":";
  if (IsFile)
    Pattern = Pattern.drop_front(4).ltrim(Spaces);
  if (Pattern.empty())
    return mistake("a name or glob is missing");
  if (!IsFile) {
    OfNames.push_back(Pattern.str());
    return Error::success();
  }
  // A relative pattern may start at any folder of the full path.
  Pattern.consume_front("./");
  OfFiles.push_back(Pattern.str());
  OfFiles.push_back("*/" + Pattern.str());
  return Error::success();
}

bool Globs::match(const Spellings &Function) const {
  for (const std::string &Pattern : OfNames)
    for (const std::string &Name : Function.Names)
      if (globMatches(Pattern, Name.c_str()))
        return true;
  return !Function.File.empty() &&
         any_of(OfFiles, [&](const std::string &Pattern) {
           return globMatches(Pattern, Function.File.c_str());
         });
}

Error Rules::add(StringRef Verb, StringRef Pattern) {
  Globs *Target = StringSwitch<Globs *>(Verb.lower())
                      .Case("external", &External)
                      .Case("skip", &Skip)
                      .Case("keep", &Keep)
                      .Case("lines", &Lines)
                      .Case("timed", &Timed)
                      .Case("only", &Only)
                      .Default(nullptr);
  if (!Target)
    return mistake("unknown rule '" + Verb.take_front(40) +
                   "'; expected external, skip, keep, lines, timed or only");
  Pattern = Pattern.trim(Spaces);
  if (Pattern.size() > 1 && Pattern.front() == Pattern.back() &&
      StringRef("'\"").contains(Pattern.front()))
    Pattern = Pattern.drop_front().drop_back();
  if (Pattern.take_front() != "@")
    return Target->add(Pattern);

  bool *Group = StringSwitch<bool *>(Pattern.lower())
                    .Case("@alloc", &ExternalAllocators)
                    .Case("@libc", &ExternalLibc)
                    .Case("@indirect", &ExternalIndirect)
                    .Default(nullptr);
  if (!Group || Target != &External)
    return mistake("'" + Pattern.take_front(40) +
                   "' is not a group here; external takes @alloc, @libc and "
                   "@indirect");
  *Group = true;
  return Error::success();
}

Error Rules::setLevel(StringRef Name) {
  if (Name.equals_insensitive("functions"))
    Counts = Level::Functions;
  else if (Name.equals_insensitive("paths"))
    Counts = Level::Paths;
  else if (Name.equals_insensitive("work"))
    Counts = Level::Work;
  else
    return mistake("unknown level '" + Name.take_front(40) +
                   "'; expected functions, paths or work");
  return Error::success();
}

Error Rules::turnOn(StringRef Switch) {
  if (Switch == "whole-loops")
    WholeLoops = true;
  else if (Switch == "no-default-externals")
    DefaultExternals = false;
  else if (Switch == "keep-tail-calls")
    KeepTailCalls = true;
  else if (Switch == "for-program")
    IsForProgram = true;
  else
    return mistake("unknown switch '" + Switch + "'");
  return Error::success();
}

Error Rules::addList(StringRef Path, StringRef Contents) {
  if (Contents.contains('\0'))
    return mistake(Path + ":1: not UTF-8 text; was it saved as UTF-16?");
  Contents.consume_front("\xef\xbb\xbf");
  for (unsigned Number = 1; !Contents.empty(); ++Number) {
    const StringRef Whole = Contents.take_front(Contents.find_first_of("\r\n"));
    Contents = Contents.drop_front(Whole.size());
    if (!Contents.consume_front("\r\n"))
      Contents = Contents.substr(1);

    const std::string Typed = asTyped(Whole);
    const StringRef Line = withoutComment(Typed).trim(Spaces);
    const StringRef Verb = Line.take_front(Line.find_first_of(Spaces));
    if (Line.empty())
      continue;
    SmallVector<StringRef> Patterns = listedNames(Line.drop_front(Verb.size()));
    if (Patterns.empty())
      Patterns.push_back(Line.drop_front(Verb.size()));
    for (const StringRef Pattern : Patterns)
      if (Error Mistake = add(Verb, Pattern))
        return mistake(Path + ":" + Twine(Number) + ": " +
                       toString(std::move(Mistake)));
  }
  return Error::success();
}

} // namespace dwell
