#include "cli/html/FunctionExtents.h"

#include "common/names/Names.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <optional>

using namespace llvm;

namespace dwell {
namespace {

using TokenList = ArrayRef<SourceToken>;

/// Reads tokens in order. Of the branches of an `#if` it reads one, since each
/// may open the same bracket.
class TokenCursor {
public:
  explicit TokenCursor(TokenList Tokens) : Rest(Tokens) { passDirectives(); }

  bool atEnd() const { return Rest.empty(); }
  bool sees(StringRef Text) const { return !atEnd() && Rest[0].Text == Text; }
  /// The line of the token that was read last.
  unsigned line() const { return Line; }

  StringRef next() {
    const SourceToken &Token = Rest.front();
    Line = Token.Line;
    Rest = Rest.drop_front();
    passDirectives();
    return Token.Text;
  }

  /// Reads from \p Open to its \p Close. Returns false if either is missing.
  bool passGroup(StringRef Open, StringRef Close) {
    if (!sees(Open))
      return false;
    for (size_t Depth = 0; !atEnd();) {
      const StringRef Text = next();
      if (Text == Open)
        ++Depth;
      else if (Text == Close && --Depth == 0)
        return true;
    }
    return false;
  }

private:
  void passDirectives() {
    while (!atEnd() && Rest[0].Kind >= SourceToken::If) {
      const SourceToken::KindType Kind = Rest[0].Kind;
      Rest = Rest.drop_front();
      if (Kind == SourceToken::IfNever || Kind == SourceToken::Else)
        passBranches(/*OnlyOne=*/Kind == SourceToken::IfNever);
    }
  }

  void passBranches(bool OnlyOne) {
    for (size_t Depth = 1; Depth != 0 && !atEnd(); Rest = Rest.drop_front()) {
      const SourceToken::KindType Kind = Rest[0].Kind;
      if (Kind == SourceToken::If || Kind == SourceToken::IfNever)
        ++Depth;
      else if (Kind == SourceToken::EndIf ||
               (Kind == SourceToken::Else && OnlyOne && Depth == 1))
        --Depth;
    }
  }

  TokenList Rest;
  unsigned Line = 0;
};

/// Returns the word by which the source names \p F, such as `get` for
/// `ns::Box<int>::get()`, or `operator` for any operator or lambda.
std::string ownWordOf(const Function &F) {
  const std::string Bare =
      F.Name == F.Symbol ? F.Name : shortName(F.Name, Detail::Bare);
  const size_t Scope = Bare.rfind("::");
  const StringRef Last =
      StringRef(Bare).drop_front(Scope == std::string::npos ? 0 : Scope + 2);
  const StringRef Word = Last.ltrim('~').take_while(isInIdentifier);
  return Word.empty() || Word == "__invoke" ? "operator" : Word.str();
}

bool startsLambda(TokenList Tokens, size_t At) {
  if (Tokens[At].Text != "[" || Tokens[At + 1].Text == "[")
    return false;
  if (At == 0 || Tokens[At - 1].Text == "return")
    return true;
  const SourceToken &Before = Tokens[At - 1];
  return Before.Kind == SourceToken::Sign &&
         !StringRef(")][").contains(Before.Text);
}

/// Reads from a function's name, or a lambda's captures, up to its body. In
/// old C, the declarations of the parameters may stand before that.
bool passHeader(TokenCursor &At, bool IsC) {
  while (!At.atEnd() && !At.sees("{")) {
    if (At.sees("(")) {
      if (!At.passGroup("(", ")") || At.sees(";"))
        return false;
    } else if (At.sees("[")) {
      At.passGroup("[", "]");
    } else if (At.sees("}") || (At.next() == ";" && !IsC)) {
      return false;
    }
  }
  return !At.atEnd();
}

/// Reads a header whose name a macro makes or changes, such as `TEST(Suite,
/// Name)`. Unless the body follows at once it is within the macro, and what
/// follows is other code.
bool passMacro(TokenCursor &At, const Function &F) {
  StringRef Name;
  size_t Count = 0;
  for (; !At.atEnd() && !At.sees("("); ++Count)
    if (Name = At.next(); Name == ";" || At.line() != F.Line)
      return false;
  // The header of another function may have moved here since the build.
  if (Count > 1 && Name != Name.upper() && !StringRef(F.Symbol).contains(Name))
    return false;
  while (At.passGroup("(", ")") || At.sees("const") || At.sees("noexcept"))
    if (At.sees("const") || At.sees("noexcept"))
      At.next();
  return At.sees("{");
}

/// Reads a body, with the braces of a constructor's initialisers before it and
/// the handlers of a `try` after it.
bool passBody(TokenCursor &At) {
  while (At.passGroup("{", "}")) {
    if (!At.sees("{") && !At.sees(",") && !At.sees(".") && !At.sees("catch"))
      return true;
    if (!passHeader(At, /*IsC=*/false))
      return false;
  }
  return false;
}

/// \p Tokens starts on the line of \p F. Returns the line of the brace that
/// closes its body.
std::optional<unsigned> closingLineOf(const Function &F, TokenList Tokens) {
  const std::string Word = ownWordOf(F);
  std::optional<size_t> Lambda;
  for (size_t I = 0; I + 1 < Tokens.size() && Tokens[I].Line == F.Line; ++I) {
    const StringRef Next = Tokens[I + 1].Text;
    if (Tokens[I].Text == Word &&
        (Word == "operator" || Next == "(" || Next == "<")) {
      TokenCursor At(Tokens.drop_front(I));
      if (passHeader(At, sys::path::extension(F.File) == ".c") && passBody(At))
        return At.line();
    }
    if (!Lambda && Word == "operator" && startsLambda(Tokens, I))
      Lambda = I;
  }
  TokenCursor At(Tokens.drop_front(Lambda.value_or(0)));
  if ((Lambda ? passHeader(At, /*IsC=*/false) : passMacro(At, F)) &&
      At.passGroup("{", "}"))
    return At.line();
  return std::nullopt;
}

/// It is npos for a blank line.
size_t indentationOf(StringRef Line) { return Line.find_first_not_of(" \t"); }

bool hasBraces(const Function &F) {
  const std::string Extension = sys::path::extension(F.File).lower();
  return !F.IsDynamic && StringRef(Extension).take_front(2) != ".f";
}

/// A lambda or an OpenMP region may be indented in any way.
bool mayBeNested(const Function &F, StringRef Line) {
  return F.isInside() || StringRef(F.Symbol).take_front(3) == "_ZZ" ||
         Line.ltrim().take_front() == "#";
}

} // namespace

FunctionExtents::FunctionExtents(ArrayRef<std::string> Lines,
                                 ArrayRef<const Function *> Defined)
    : Lines(Lines), Tokens(tokensOf(Lines)) {
  for (const Function *F : Defined)
    if (F->Line >= 1 && F->Line <= Lines.size() &&
        !mayBeNested(*F, Lines[F->Line - 1]))
      Starts.push_back(F->Line);
  sort(Starts);
}

/// A later function that is indented no deeper is not nested in this one, so it
/// shows where this one must have ended.
unsigned FunctionExtents::lineOfNextSibling(unsigned First) const {
  for (const unsigned Start :
       make_range(upper_bound(Starts, First), Starts.end()))
    if (indentationOf(Lines[Start - 1]) <= indentationOf(Lines[First - 1]))
      return Start;
  return Lines.size() + 1;
}

/// In Fortran and in interpreted languages, a function is the lines that are
/// indented deeper than its first, and a closing line such as `end`.
unsigned FunctionExtents::lastLineByIndentation(unsigned First,
                                                unsigned Limit) const {
  const size_t Own = indentationOf(Lines[First - 1]);
  unsigned Last = First;
  for (unsigned Line = First + 1; Line < Limit; ++Line) {
    const StringRef Text = Lines[Line - 1];
    const size_t Indentation = indentationOf(Text);
    if (Indentation == StringRef::npos)
      continue;
    if (Indentation <= Own) {
      const StringRef Word = Text.ltrim().take_while(isInIdentifier);
      const bool Closes =
          Word.equals_insensitive("end") || Text[Indentation] == '}';
      return Indentation == Own && Last != First && Closes ? Line : Last;
    }
    Last = Line;
  }
  return Last;
}

unsigned FunctionExtents::lastLineOf(const Function &F) const {
  const unsigned Limit = lineOfNextSibling(F.Line);
  if (!hasBraces(F))
    return lastLineByIndentation(F.Line, Limit);
  const auto FirstAfter = [&](unsigned Line) {
    return partition_point(TokenList(Tokens), [Line](const SourceToken &Token) {
      return Token.Line <= Line;
    });
  };
  // The sibling may start on the line on which this function ends.
  return closingLineOf(F, {FirstAfter(F.Line - 1), FirstAfter(Limit)})
      .value_or(F.Line);
}

} // namespace dwell
