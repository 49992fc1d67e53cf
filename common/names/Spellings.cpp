#include "common/names/Spellings.h"

#include "common/names/Names.h"

#include <fnmatch.h>

using namespace llvm;

namespace dwell {

std::vector<std::string> spellingsOf(StringRef Symbol, StringRef File) {
  std::string Full = readableName(Symbol, File);
  if (Full == Symbol)
    return {std::move(Full)};
  std::vector<std::string> Names = shortNames(Full);
  if (const std::optional<CxxName> Cxx = demangleCxx(Symbol)) {
    if (Cxx->Kind != Variant::Complete)
      for (size_t I = 0, Count = Names.size(); I != Count; ++I)
        Names.push_back(Names[I] + suffixOf(Cxx->Kind));
    if (!Cxx->Qualified.empty())
      Names.insert(Names.end(),
                   {Cxx->Qualified, withoutArgumentsOrTags(Cxx->Qualified)});
    // A Rust symbol can be read as one of C++ too, which keeps its hash.
    if (Cxx->Full != Full)
      Names.push_back(Cxx->Full);
  }
  Names.push_back(std::move(Full));
  Names.push_back(Symbol.str());
  return Names;
}

const char *suffixOf(Variant Kind) {
  if (Kind == Variant::Complete)
    return "";
  return Kind == Variant::Base ? " (base)" : " (deleting)";
}

bool globMatches(const std::string &Glob, const char *Text) {
  return Glob == Text || fnmatch(Glob.c_str(), Text, 0) == 0;
}

} // namespace dwell
