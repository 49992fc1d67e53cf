#include "common/names/Names.h"

#include "common/names/Constructs.h"
#include "common/names/Demangle.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <optional>

using namespace llvm;

namespace dwell {
namespace {

/// Undoes `$LT$`, `$u20$` and `..` in one part of a legacy Rust symbol.
std::string unescapeRust(StringRef Part) {
  if (Part.take_front(2) == "_$")
    Part = Part.drop_front();
  std::string Result;
  while (!Part.empty()) {
    if (Part.consume_front("..")) {
      Result += "::";
    } else if (Part.consume_front("$")) {
      auto [Code, Rest] = Part.split('$');
      Part = Rest;
      unsigned Character = StringSwitch<unsigned>(Code)
                               .Case("SP", '@')
                               .Case("BP", '*')
                               .Case("RF", '&')
                               .Case("LT", '<')
                               .Case("GT", '>')
                               .Case("LP", '(')
                               .Case("RP", ')')
                               .Case("C", ',')
                               .Default('?');
      if (Code.consume_front("u"))
        Code.getAsInteger(16, Character);
      char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
      char *End = Bytes;
      if (ConvertCodePointToUTF8(Character, End))
        Result.append(Bytes, End);
    } else {
      Result += Part.front();
      Part = Part.drop_front();
    }
  }
  return Result;
}

/// Legacy Rust symbols look like C++'s, with a last part of `h` and a hash.
std::optional<std::string> legacyRustName(StringRef Symbol) {
  if (!Symbol.consume_front("_ZN"))
    return std::nullopt;
  SmallVector<StringRef> Parts;
  for (size_t Size = 0; !Symbol.consumeInteger(10, Size);
       Symbol = Symbol.substr(Size))
    Parts.push_back(Symbol.take_front(Size));
  if (Parts.size() < 2 || !Symbol.consume_front("E") ||
      !(Symbol.empty() || Symbol.front() == '.'))
    return std::nullopt;
  StringRef Hash = Parts.pop_back_val();
  if (!Hash.consume_front("h") || Hash.size() != 16 ||
      !all_of(Hash, isHexDigit))
    return std::nullopt;
  std::string Name;
  for (const StringRef Part : Parts)
    Name += (Name.empty() ? "" : "::") + unescapeRust(Part);
  return Symbol.empty() ? Name : Name + " (" + Symbol.str() + ")";
}

/// Flang marks each scope with a capital and writes names in lower case.
std::optional<std::string> flangName(StringRef Symbol) {
  if (Symbol == "_QQmain")
    return "main program";
  if (!Symbol.consume_front("_Q"))
    return std::nullopt;
  std::string Name;
  char Tag = 0;
  while (!Symbol.empty()) {
    Tag = Symbol.front();
    if (!StringRef("MSFP").contains(Tag))
      return std::nullopt;
    const StringRef Part = Symbol.drop_front().take_until(
        [](char C) { return C >= 'A' && C <= 'Z'; });
    if (!Part.empty())
      Name += (Name.empty() ? "" : "::") + Part.str();
    Symbol = Symbol.drop_front(1 + Part.size());
  }
  if (Tag != 'P' || Name.empty())
    return std::nullopt;
  return Name;
}

bool isFortranFile(StringRef File) {
  static constexpr llvm::StringLiteral Extensions[] = {
      ".f", ".for", ".ftn", ".f77", ".f90", ".f95", ".f03", ".f08", ".f18"};
  return is_contained(Extensions, sys::path::extension(File).lower());
}

/// Demangles C++ symbols and Rust's v0 symbols. A clone's suffix, such as
/// `.resume`, is split off first, because versions of LLVM print it
/// differently. A stub that jumps to another module gets the suffix `.plt`.
std::optional<std::string> demangled(StringRef Symbol) {
  const bool IsStub = Symbol.consume_back("@plt");
  const StringRef Base = Symbol.split('.').first;
  std::string Name = Base.str();
  if (std::optional<CxxName> Cxx = demangleCxx(Base))
    Name = std::move(Cxx->Full);
  else if (Base.take_front(2) == "_R" && Base.size() <= MaxSymbolBytes)
    Name = demangle(Base.str());
  if (Name == Base)
    return std::nullopt;
  const std::string Suffix =
      Symbol.drop_front(Base.size()).str() + (IsStub ? ".plt" : "");
  return Suffix.empty() ? Name : Name + " (" + Suffix + ")";
}

/// Drops `.llvm.123` and `.__uniq.123`, whose numbers hash the unit or its
/// path.
std::string withoutUniqueSuffixes(StringRef Symbol) {
  std::string Result = Symbol.str();
  for (const StringRef Mark : {".llvm.", ".__uniq."}) {
    const size_t At = StringRef(Result).find(Mark);
    if (At == StringRef::npos)
      continue;
    const StringRef Number =
        StringRef(Result).drop_front(At + Mark.size()).take_while(isHexDigit);
    if (!Number.empty())
      Result.erase(At, Mark.size() + Number.size());
  }
  return Result;
}

std::string functionName(std::string Plain, StringRef File) {
  std::optional<std::string> Name = legacyRustName(Plain);
  if (!Name)
    Name = demangled(Plain);
  if (!Name)
    Name = flangName(Plain);
  // A length in a malformed symbol can end inside a UTF-8 character, which
  // leaves the name invalid.
  if (Name)
    return json::isUTF8(*Name) ? *Name : json::fixUTF8(*Name);
  if (Plain.size() > 1 && Plain.back() == '_' && isFortranFile(File))
    Plain.pop_back();
  return Plain;
}

} // namespace

std::string readableName(StringRef Symbol, StringRef File) {
  if (Symbol.size() > MaxSymbolBytes)
    return Symbol.str();
  std::string Plain = withoutUniqueSuffixes(Symbol);
  const std::string Construct = takeConstruct(Plain);
  return functionName(std::move(Plain), File) + Construct;
}

std::string qualifiedName(StringRef Symbol) {
  const std::optional<CxxName> Cxx = demangleCxx(Symbol);
  return Cxx && !Cxx->Qualified.empty() ? Cxx->Qualified : Symbol.str();
}

StringRef originalSymbol(StringRef Symbol) {
  for (;;) {
    for (const char *Part : {".resume", ".destroy", ".cleanup", ".noalloc"})
      Symbol.consume_back(Part);
    const auto [Original, Number] = Symbol.rsplit(".specialized.");
    if (Number.empty() || !all_of(Number, isDigit))
      return Symbol;
    Symbol = Original;
  }
}

std::string stableSymbol(StringRef Symbol) {
  std::string Plain = withoutUniqueSuffixes(Symbol);
  std::optional<std::string> Rust = StringRef(Plain).take_front(2) == "_R"
                                        ? demangled(Plain)
                                        : legacyRustName(Plain);
  return Rust.value_or(Plain);
}

} // namespace dwell
