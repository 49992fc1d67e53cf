#include "cli/html/SourceTokens.h"

#include "common/names/Names.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns the size of the character literal that \p Text starts with. A quote
/// that is not closed, such as that of a Rust lifetime, has the size 1.
size_t characterSize(StringRef Text) {
  for (size_t I = 1; I < Text.size(); I += Text[I] == '\\' ? 2 : 1) {
    if (Text[I] == '\'')
      return I + 1;
    if (I > 1 && Text[1] != '\\' && !isInIdentifier(Text[I]))
      return 1;
  }
  return 1;
}

class Tokenizer {
public:
  std::vector<SourceToken> run(ArrayRef<std::string> Lines) && {
    for (const std::string &Text : Lines) {
      ++Line;
      Rest = StringRef(Text).trim();
      const bool IsContinued = Rest.take_back() == "\\";
      if (InLineComment)
        Rest = "";
      if (Closer.empty() && !InString && !InDirective &&
          Rest.consume_front("#"))
        startDirective();
      while (!Rest.empty())
        step();
      InDirective &= IsContinued;
      InString &= IsContinued;
      InLineComment &= IsContinued;
    }
    return std::move(Tokens);
  }

private:
  void add(SourceToken::KindType Kind, StringRef Text = "") {
    if (!InDirective)
      Tokens.push_back({Kind, Text, Line});
  }

  StringRef take(size_t Size) {
    const StringRef Taken = Rest.take_front(Size);
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  }

  StringRef takeWord() {
    Rest = Rest.ltrim();
    // A number may have quotes between its digits.
    const bool IsNumber = !Rest.empty() && isDigit(Rest[0]);
    return take(Rest.find_if_not([IsNumber](char C) {
      return isInIdentifier(C) || (IsNumber && C == '\'');
    }));
  }

  void startDirective() {
    const StringRef Name = takeWord();
    if (Name.take_front(2) == "if")
      add(takeWord() == "0" ? SourceToken::IfNever : SourceToken::If);
    else if (Name.take_front(2) == "el")
      add(SourceToken::Else);
    else if (Name == "endif")
      add(SourceToken::EndIf);
    InDirective = true;
  }

  void stepOverWord() {
    constexpr StringRef RawPrefixes[] = {"R", "LR", "uR", "UR", "u8R"};
    const StringRef Word = takeWord();
    if (is_contained(RawPrefixes, Word) && Rest.consume_front("\"")) {
      Closer = (")" + take(Rest.find('(')) + "\"").str();
      add(SourceToken::Literal);
    } else {
      add(SourceToken::Word, Word);
    }
  }

  void step() {
    if (!Closer.empty()) {
      take(Rest.find(Closer));
      if (Rest.consume_front(Closer))
        Closer.clear();
    } else if (InString) {
      InString = take(Rest[0] == '\\' ? 2 : 1) != "\"";
    } else if (Rest.consume_front("//")) {
      Rest = "";
      InLineComment = true;
    } else if (Rest.consume_front("/*")) {
      Closer = "*/";
    } else if (Rest.consume_front("\"")) {
      InString = true;
      add(SourceToken::Literal);
    } else if (Rest[0] == '\'') {
      take(characterSize(Rest));
      add(SourceToken::Literal);
    } else if (isInIdentifier(Rest[0])) {
      stepOverWord();
    } else if (const StringRef Sign = take(1); !isSpace(Sign[0])) {
      add(SourceToken::Sign, Sign);
    }
  }

  std::vector<SourceToken> Tokens;
  unsigned Line = 0;
  /// What is left of the current line.
  StringRef Rest;
  /// The text that ends the comment or raw string that is open, if one is.
  std::string Closer;
  /// These last until the end of a line that has no backslash there.
  bool InDirective = false, InString = false, InLineComment = false;
};

} // namespace

std::vector<SourceToken> tokensOf(ArrayRef<std::string> Lines) {
  return Tokenizer().run(Lines);
}

} // namespace dwell
