#include "pass/probes/SiteList.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace dwell {
namespace {

/// A copied piece takes three to five bytes, and splits a run of plain ones.
constexpr size_t ShortestCopy = 6;
/// How many earlier places with the same first bytes are compared.
constexpr size_t Candidates = 8;

/// Writes one of the three texts of each site in turn.
class TextWriter {
public:
  TextWriter(raw_ostream &Out, abi::SiteText Which) : Out(Out), Which(Which) {}

  /// For a site that takes the text of the one before by a flag.
  void repeat() {
    LastSiteWith[Texts.back()] = Texts.size();
    Texts.push_back(StringRef(Texts.back()));
  }

  void write(StringRef Text) {
    const size_t Site = Texts.size();
    Texts.push_back(Text);
    if (Text.empty())
      return number(0);
    const auto [Same, IsNew] = LastSiteWith.try_emplace(Text, Site);
    if (!IsNew)
      return number(2 * (Site - std::exchange(Same->second, Site)) - 1);
    number(2 * Text.size());
    if (Which == abi::DigestText) {
      Out << fromHex(Text);
      return;
    }
    writePieces(Text, Site);
    for (size_t At = 0; At + ShortestCopy <= Text.size(); ++At) {
      SmallVectorImpl<Place> &Known = Places[Text.substr(At, ShortestCopy)];
      if (Known.size() == Candidates)
        Known.erase(Known.begin());
      Known.push_back({static_cast<uint32_t>(Site), static_cast<uint32_t>(At)});
    }
  }

private:
  struct Place {
    uint32_t Site, Offset;
  };

  void number(uint64_t Value) { encodeULEB128(Value, Out); }

  /// Returns the length and place of the longest earlier start of \p Rest.
  std::pair<size_t, Place> longestCopy(StringRef Rest) const {
    std::pair<size_t, Place> Best = {};
    if (const auto Found = Places.find(Rest.take_front(ShortestCopy));
        Found != Places.end())
      for (const Place &Each : Found->second) {
        const StringRef There = Texts[Each.Site].drop_front(Each.Offset);
        const size_t Length =
            std::mismatch(Rest.begin(), Rest.end(), There.begin(), There.end())
                .first -
            Rest.begin();
        if (Length >= Best.first)
          Best = {Length, Each};
      }
    return Best;
  }

  void writePlain(StringRef Bytes) {
    if (Bytes.empty())
      return;
    number(2 * Bytes.size());
    Out << Bytes;
  }

  void writePieces(StringRef Rest, size_t Site) {
    for (size_t Plain = 0; Plain < Rest.size();) {
      const auto [Length, From] = longestCopy(Rest.drop_front(Plain));
      if (!Length) {
        ++Plain;
        continue;
      }
      writePlain(Rest.take_front(Plain));
      number(2 * Length + 1);
      number(Site - From.Site);
      number(From.Offset);
      Rest = Rest.drop_front(std::exchange(Plain, 0) + Length);
    }
    writePlain(Rest);
  }

  raw_ostream &Out;
  abi::SiteText Which;
  std::vector<StringRef> Texts;
  StringMap<size_t> LastSiteWith;
  /// The latest places at which each run of ShortestCopy bytes occurs.
  DenseMap<StringRef, SmallVector<Place, 1>> Places;
};

} // namespace

bool SiteInfo::operator<(const SiteInfo &Other) const {
  return std::tie(Line, Kind, Symbol, File, FileDigest, CopySuffix) <
         std::tie(Other.Line, Other.Kind, Other.Symbol, Other.File,
                  Other.FileDigest, Other.CopySuffix);
}

std::string encodeSites(ArrayRef<const SiteInfo *> Sites) {
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  size_t Longest = 0;
  for (const SiteInfo *Each : Sites)
    Longest = std::max({Longest, Each->Symbol.size(), Each->File.size(),
                        Each->FileDigest.size()});
  encodeULEB128(Longest, Out);
  TextWriter Symbols(Out, abi::SymbolText), Files(Out, abi::FileText),
      Digests(Out, abi::DigestText);
  const SiteInfo *Before = nullptr;
  for (const SiteInfo *Each : Sites) {
    const bool SharesFile = Before && Before->File == Each->File &&
                            Before->FileDigest == Each->FileDigest;
    const int64_t Step = int64_t{Each->Line} - (Before ? Before->Line : 0);
    encodeULEB128(static_cast<unsigned>(Each->Kind) |
                      (Each->IsLocal ? abi::site_flag::IsLocal : 0) |
                      (Each->HasBriefPath ? abi::site_flag::HasBriefPath : 0) |
                      (SharesFile ? abi::site_flag::SharesFile : 0) |
                      (Each->IsTimed ? abi::site_flag::IsTimed : 0) |
                      (Each->CountsWork ? abi::site_flag::CountsWork : 0) |
                      (Each->MayJump ? abi::site_flag::MayJump : 0),
                  Out);
    encodeULEB128(Step < 0 ? -2 * Step - 1 : 2 * Step, Out);
    encodeULEB128(Each->LineCount, Out);
    Symbols.write(Each->Symbol);
    if (SharesFile) {
      Files.repeat();
      Digests.repeat();
    } else {
      Files.write(Each->File);
      Digests.write(Each->FileDigest);
    }
    Before = Each;
  }
  return Out.str();
}

} // namespace dwell
