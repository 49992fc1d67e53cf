#include "cli/analysis/Labels.h"

#include "cli/analysis/Suspensions.h"
#include "cli/analysis/UnknownPaths.h"
#include "common/names/Names.h"
#include "common/names/Spellings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {
namespace {

using Names = std::vector<std::string>;

/// Calls \p Visit with each `name<arguments>` in \p Text, outermost first, and
/// replaces the arguments with `...` where it returns true.
std::string abridge(StringRef Text, function_ref<bool(StringRef)> Visit) {
  std::string Result;
  while (!Text.empty()) {
    const StringRef Word = Text.take_while(isInIdentifier);
    const StringRef Rest = Text.drop_front(Word.size());
    const bool HasArguments =
        !Word.empty() && Word != "operator" && Rest.take_front() == "<";
    const size_t Size = HasArguments ? bracketedSize(Rest) : 0;
    if (Size != 0 && Visit(Text.take_front(Word.size() + Size))) {
      Result.append(Word).append("<...>");
      Text = Rest.drop_front(Size);
    } else {
      const StringRef Kept = Word.empty() ? Text.take_front() : Word;
      Result.append(Kept);
      Text = Text.drop_front(Kept.size());
    }
  }
  return Result;
}

/// Drops the template arguments that all of \p Group share.
void dropSharedArguments(Names &Group) {
  StringMap<size_t> Holders;
  for (size_t I = 0; I != Group.size(); ++I)
    abridge(Group[I], [&](StringRef Type) {
      // Arguments that all names share must be in the first name, so only its
      // arguments are collected.
      if (I == 0)
        Holders[Type] = 1;
      else if (const auto It = Holders.find(Type);
               It != Holders.end() && It->second == I)
        ++It->second;
      return false;
    });
  for (std::string &Name : Group)
    Name = abridge(Name, [&](StringRef Type) {
      return Holders.lookup(Type) == Group.size();
    });
}

/// Drops the namespaces of the types within brackets.
std::string withoutInnerScopes(StringRef Text) {
  std::string Result;
  int Depth = 0;
  while (!Text.empty()) {
    const StringRef Word = Text.take_while(isInIdentifier);
    Text = Text.drop_front(Word.size());
    if (Depth > 0 && !Word.empty() && Text.consume_front("::"))
      continue;
    const StringRef Next = Text.take_front();
    Depth += int{Next == "<" || Next == "("} - int{Next == ">" || Next == ")"};
    Result.append(Word).append(Next);
    Text = Text.drop_front(Next.size());
  }
  return Result;
}

size_t countDistinct(const Names &Group) {
  StringSet<> Distinct;
  for (const std::string &Name : Group)
    Distinct.insert(Name);
  return Distinct.size();
}

/// Returns the shortest labels that differ wherever the \p Full names differ.
Names distinguish(const Names &Full) {
  const size_t Wanted = countDistinct(Full);
  Names Labels;
  for (const Detail Level :
       {Detail::Short, Detail::Templates, Detail::Parameters, Detail::Both}) {
    Labels.clear();
    for (const std::string &Name : Full)
      Labels.push_back(shortName(Name, Level));
    if (countDistinct(Labels) != Wanted)
      continue;
    Names Shorter = Labels;
    dropSharedArguments(Shorter);
    if (countDistinct(Shorter) == Wanted)
      Labels = Shorter;
    transform(Labels, Shorter.begin(), withoutInnerScopes);
    return countDistinct(Shorter) == Wanted ? Shorter : Labels;
  }
  return Full;
}

/// Returns the indexes of each set of two or more equal \p Keys.
std::vector<SmallVector<uint32_t, 1>> repeatsIn(const Names &Keys) {
  StringMap<SmallVector<uint32_t, 1>> ByKey;
  for (uint32_t I = 0; I != Keys.size(); ++I)
    ByKey[Keys[I]].push_back(I);
  std::vector<SmallVector<uint32_t, 1>> Repeats;
  for (auto &Entry : ByKey)
    if (Entry.second.size() > 1)
      Repeats.push_back(std::move(Entry.second));
  return Repeats;
}

std::string withLine(StringRef File, unsigned Line) {
  return File.empty() || Line == 0 ? File.str()
                                   : (File + ":" + Twine(Line)).str();
}

std::string withModule(const std::string &Place, StringRef Module) {
  return Module.empty()
             ? Place
             : Place + (Place.empty() ? "[" : " [") + Module.str() + "]";
}

/// Returns the shortest places that differ for all of \p Group.
Names distinctPlaces(ArrayRef<const Function *> Group) {
  using Spelling = std::string (*)(const Function &);
  static constexpr Spelling Spellings[] = {
      [](const Function &F) {
        return withModule(locationOf(F), sys::path::filename(F.Module));
      },
      [](const Function &F) { return withLine(F.File, F.Line); },
      [](const Function &F) { return withModule(locationOf(F), F.Module); }};
  Names Places(Group.size());
  for (const Spelling Spell : Spellings) {
    transform(Group, Places.begin(),
              [&](const Function *F) { return Spell(*F); });
    if (countDistinct(Places) == Group.size())
      return Places;
  }
  for (size_t I = 0; I != Group.size(); ++I) {
    Places[I] = locationOf(*Group[I]);
    Places[I] += (Places[I].empty() ? "#" : " #") + std::to_string(I + 1);
  }
  return Places;
}

} // namespace

void markVariants(ArrayRef<const Function *> Functions, Names &Labels) {
  for (const auto &Alike : repeatsIn(Labels)) {
    SmallVector<Variant> Kinds;
    for (const uint32_t Index : Alike)
      Kinds.push_back(
          demangleCxx(Functions[Index]->Symbol).value_or(CxxName()).Kind);
    if (count(Kinds, Kinds.front()) == static_cast<ptrdiff_t>(Kinds.size()))
      continue;
    // Where a class has no virtual base, its base variant does all the work.
    const bool HasComplete = is_contained(Kinds, Variant::Complete);
    for (size_t I = 0; I != Kinds.size(); ++I)
      if (HasComplete || Kinds[I] != Variant::Base)
        Labels[Alike[I]] += suffixOf(Kinds[I]);
  }
}

Names placesOf(ArrayRef<const Function *> Functions,
               ArrayRef<std::string> Labels) {
  Names Places, Keys;
  for (size_t I = 0; I != Functions.size(); ++I) {
    Places.push_back(locationOf(*Functions[I]));
    Keys.push_back(Labels[I] + '\n' + Places[I] + Functions[I]->kindName());
  }
  for (auto &Alike : repeatsIn(Keys)) {
    // A function's number must not depend on the order of a table.
    const auto Order = [&](uint32_t Index) {
      const Function &F = *Functions[Index];
      return std::tie(F.Symbol, F.File, F.Md5);
    };
    sort(Alike, [&](uint32_t A, uint32_t B) { return Order(A) < Order(B); });
    std::vector<const Function *> Group;
    for (const uint32_t Index : Alike)
      Group.push_back(Functions[Index]);
    Names Distinct = distinctPlaces(Group);
    for (size_t I = 0; I != Distinct.size(); ++I)
      Places[Alike[I]] = std::move(Distinct[I]);
  }
  return Places;
}

Names labelsOf(ArrayRef<const Function *> Functions) {
  Names Labels;
  StringMap<SmallVector<uint32_t, 1>> Sharers;
  for (const Function *F : Functions) {
    if (isAwait(*F)) {
      Labels.push_back("(suspended at " + locationOf(*F) + ")");
      continue;
    }
    // A name that was not demangled may be the user's own text, such as the
    // source of an external call, so it is not shortened.
    const bool IsDemangled = F->Name != F->Symbol;
    Labels.push_back(IsDemangled ? shortName(F->Name) : F->Name);
    if (IsDemangled)
      Sharers[Labels.back()].push_back(Labels.size() - 1);
  }
  for (const auto &Entry : Sharers) {
    if (Entry.second.size() == 1)
      continue;
    Names Full;
    for (const uint32_t Index : Entry.second)
      Full.push_back(Functions[Index]->Name);
    Names Distinct = distinguish(Full);
    for (size_t I = 0; I != Distinct.size(); ++I)
      Labels[Entry.second[I]] = std::move(Distinct[I]);
  }
  markVariants(Functions, Labels);
  return Labels;
}

Names labelsOf(const Profile &P) {
  // Functions that were never called must not lengthen the others' labels.
  Names Labels(P.Functions.size());
  for (const bool Used : {true, false}) {
    std::vector<const Function *> Some;
    for (const Function &F : P.Functions)
      if (F.IsUsed == Used)
        Some.push_back(&F);
    Names Found = labelsOf(Some);
    for (size_t I = 0; I != Some.size(); ++I)
      Labels[Some[I] - P.Functions.data()] = std::move(Found[I]);
  }
  return Labels;
}

std::string moduleNoteOf(const Function &F) {
  const StringRef File = sys::path::filename(F.Module);
  const std::string Note = ("[" + File + "]").str();
  // Code without a symbol is named after its module.
  StringRef Name = F.Name;
  return File.empty() || Name == Note || Name == File ||
                 (Name.consume_front(File) && Name.consume_front("+0x"))
             ? ""
             : Note;
}

std::string locationOf(const Function &F) {
  if (F.Kind == FunctionKind::Library)
    return sys::path::filename(F.Module).str();
  if (isUnknownPath(F))
    return shortName(readableName(F.File, ""), Detail::Bare);
  return withLine(sys::path::filename(F.File), F.Line);
}

} // namespace dwell
