// Shortens a demangled name by parsing its text, so that the same code works
// for C++ and Rust.

#include "common/names/Names.h"

#include "common/names/Constructs.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

bool begins(StringRef Text, StringRef Prefix) {
  return Text.take_front(Prefix.size()) == Prefix;
}

/// Returns the length of the first word of \p Text. An operator's symbol counts
/// as part of the word, so that it is not mistaken for a bracket.
size_t wordSize(StringRef Text) {
  const StringRef Word = Text.take_while(isInIdentifier);
  if (Word != "operator")
    return Word.size();
  const StringRef Rest = Text.drop_front(Word.size());
  if (begins(Rest, "\"\" "))
    return Word.size() + 3 +
           Rest.drop_front(3).take_while(isInIdentifier).size();
  for (const StringRef Symbol :
       {"()", "[]", "<=>", "<<=", ">>=", "->*", "->", ">>", "<=", ">=", ">"})
    if (begins(Rest, Symbol))
      return Word.size() + Symbol.size();
  // `operator<<int>` is `operator<` with template arguments.
  if (begins(Rest, "<<") &&
      (Rest.size() == 2 || StringRef("<(>, )").contains(Rest[2])))
    return Word.size() + 2;
  return Word.size() + (begins(Rest, "<") ? 1 : 0);
}

void replaceAll(std::string &Text, StringRef From, StringRef To) {
  std::string Result;
  StringRef Rest = Text;
  for (size_t At = 0; (At = Rest.find(From)) != StringRef::npos;
       Rest = Rest.drop_front(At + From.size()))
    Result.append(Rest.take_front(At)).append(To);
  Text = Result.append(Rest);
}

/// Removes each \p Start together with the brackets that open at \p Bracket.
void removeGroups(std::string &Text, StringRef Start, char Bracket) {
  const size_t Lead = Start.find(Bracket);
  for (size_t At = 0;
       (At = StringRef(Text).find(Start, At)) != StringRef::npos;) {
    const size_t Size = bracketedSize(StringRef(Text).drop_front(At + Lead));
    if (Size == 0)
      return;
    Text.erase(At, Lead + Size);
  }
}

/// Removes inline namespaces that hold a library's version, such as
/// `json_abi_v3_11_2` and `lts_20230125`.
void removeVersionScopes(std::string &Text) {
  std::string Result;
  for (StringRef Rest = Text; !Rest.empty();) {
    const StringRef Word = Rest.take_while(isInIdentifier);
    Rest = Rest.drop_front(Word.size());
    const bool IsVersion = (Word.contains("abi_v") || begins(Word, "lts_")) &&
                           isDigit(Word.back());
    if (IsVersion && Rest.consume_front("::"))
      continue;
    Result.append(Word).append(Rest.take_front());
    Rest = Rest.substr(1);
  }
  Text = std::move(Result);
}

/// Removes the C++20 module from each name such as `Box@shapes.flat`.
void removeModules(std::string &Text) {
  std::string Result;
  for (StringRef Rest = Text; !Rest.empty();) {
    const auto [Before, After] = Rest.split('@');
    Result.append(Before);
    Rest =
        After.drop_while([](char C) { return isInIdentifier(C) || C == '.'; });
  }
  Text = std::move(Result);
}

/// Removes the parts that a user would not write to name the function: inline
/// namespaces, ABI tags, modules, constraints and default template arguments.
std::string withoutNoise(StringRef Name) {
  std::string Text = Name.str();
  replaceAll(Text, " >", ">");
  for (const StringRef Scope :
       {"(anonymous namespace)::", "__cxx11::", "__1::"})
    replaceAll(Text, Scope, "");
  removeVersionScopes(Text);
  removeModules(Text);
  replaceAll(Text, "::friend ", "::");
  removeGroups(Text, "[abi:", '[');
  removeGroups(Text, " [enable_if:", '[');
  removeGroups(Text, " requires (", '(');
  for (const StringRef Default :
       {", std::allocator<", ", std::char_traits<", ", std::default_delete<"})
    removeGroups(Text, Default, '<');
  for (const StringRef Type : {"string", "string_view", "ostream", "istream"})
    replaceAll(Text, ("std::basic_" + Type + "<char>").str(),
               ("std::" + Type).str());
  return Text;
}

StringRef dropQualifiers(StringRef Text) {
  while (Text.consume_front(" const") || Text.consume_front(" volatile") ||
         Text.consume_front(" &&") || Text.consume_front(" &")) {
  }
  return Text;
}

struct Parts {
  /// Such as `virtual thunk to `.
  std::string Prefix;
  std::string Name;
  std::string Parameters;
  /// Such as ` (.resume)`.
  std::string Suffix;
};

/// A function that returns a pointer to a function or an array is written
/// inside that type, as in `void (*find(int))(char)`. Returns `find(int)` for
/// the first parentheses, and nothing for others.
StringRef declaredIn(StringRef Parentheses) {
  StringRef Inside = Parentheses.drop_front().drop_back();
  while (!Inside.empty() && !StringRef("*&(").contains(Inside.front()))
    Inside = Inside.drop_front(std::max<size_t>(
        Inside.front() == '<' ? bracketedSize(Inside) : wordSize(Inside), 1));
  return Inside.empty() || Inside.front() == '(' ? "" : Inside.ltrim("*&");
}

/// Returns what stands for the template \p Arguments that follow \p Before.
StringRef abridged(StringRef Before, StringRef Arguments, Detail Level) {
  if (Level == Detail::Templates || Level == Detail::Both)
    return Arguments;
  // Rust's `<Type as Trait>::method` is shortened to `Type::method`.
  if (Before.empty())
    return Arguments.drop_front()
        .drop_back()
        .split(" as ")
        .first.split('<')
        .first;
  // A conversion operator's own arguments follow those of its type.
  return Level == Detail::Bare || Before.take_back(5) == "<...>" ? "" : "<...>";
}

Parts takeApart(StringRef Text, Detail Level) {
  Parts Result;
  if (const size_t At = std::min(Text.rfind(" (."), findConstruct(Text));
      At != StringRef::npos) {
    Result.Suffix = Text.substr(At).str();
    Text = Text.take_front(At);
  }
  // Without parameters, as in Rust and Fortran, there is no return type.
  bool MayBeReturnType = Text.contains('(');
  while (!Text.empty()) {
    const char First = Text.front();
    size_t Size = StringRef("<({[").contains(First) ? bracketedSize(Text)
                                                    : wordSize(Text);
    Size = std::max<size_t>(Size, 1);
    const StringRef Piece = Text.take_front(Size);
    Text = Text.drop_front(Size);

    if (First == '(' && Size > 1) {
      const StringRef After = dropQualifiers(Text);
      if (After.empty()) {
        Result.Parameters = (Piece + Text).str();
        break;
      }
      // Parentheses before `::` hold the parameters of an enclosing function or
      // lambda.
      if (begins(After, "::"))
        Text = After;
      else if (Result.Name.empty() && !declaredIn(Piece).empty())
        Text = declaredIn(Piece);
      else
        Result.Name += Piece;
    } else if (First == '<' && Size > 1) {
      // Rust writes `::` before a function's arguments.
      if (Level == Detail::Bare && StringRef(Result.Name).take_back(2) == "::")
        Result.Name.resize(Result.Name.size() - 2);
      Result.Name += abridged(Result.Name, Piece, Level);
    } else if (First == ' ' && MayBeReturnType) {
      if (begins(Text, "to ") || begins(Text, "for ")) {
        const auto [Word, Rest] = Text.split(' ');
        Result.Prefix += (Result.Name + " " + Word + " ").str();
        Text = Rest;
      } else if (begins(Text, "thunk ")) {
        Result.Prefix += Result.Name + " ";
      }
      Result.Name.clear();
    } else {
      Result.Name += Piece;
      if (Piece == "operator" && begins(Text, " "))
        MayBeReturnType = false;
    }
  }
  return Result;
}

std::string shortened(StringRef Name, StringRef WithoutNoise, Detail Level) {
  const Parts P = takeApart(WithoutNoise, Level);
  if (P.Name.empty())
    return Name.str();
  const bool KeepParameters =
      Level == Detail::Parameters || Level == Detail::Both;
  return P.Prefix + P.Name + (KeepParameters ? P.Parameters : "") + P.Suffix;
}

} // namespace

size_t bracketedSize(StringRef Text) {
  // Within other brackets `<` and `>` may be comparisons, so they are not
  // counted there.
  size_t Angles = 0;
  size_t Others = 0;
  for (size_t I = 0; I < Text.size();) {
    if (const size_t Word = wordSize(Text.drop_front(I))) {
      I += Word;
      continue;
    }
    const char C = Text[I];
    const char Before = I == 0 ? '\0' : Text[I - 1];
    if (C == '(' || C == '[' || C == '{')
      ++Others;
    else if ((C == ')' || C == ']' || C == '}') && Others != 0)
      --Others;
    else if (C == '<' && Others == 0 && !begins(Text.substr(I + 1), " ") &&
             !begins(Text.substr(I + 1), "= ") &&
             !begins(Text.substr(I + 1), "< "))
      ++Angles;
    else if (C == '>' && Others == 0 && Angles != 0 && Before != '-')
      --Angles;
    ++I;
    if (Angles == 0 && Others == 0)
      return I;
  }
  return 0;
}

std::string shortName(StringRef Name, Detail Level) {
  return shortened(Name, withoutNoise(Name), Level);
}

std::vector<std::string> shortNames(StringRef Name) {
  const std::string Text = withoutNoise(Name);
  std::vector<std::string> Names;
  for (const Detail Level : {Detail::Bare, Detail::Short, Detail::Parameters,
                             Detail::Templates, Detail::Both})
    Names.push_back(shortened(Name, Text, Level));
  return Names;
}

} // namespace dwell
