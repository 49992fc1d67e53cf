#include "rt/tree/Sites.h"

#include "rt/abi/DumpFormat.h"
#include "rt/support/Trie.h"

namespace dwell {
namespace {

constexpr unsigned RootBits = 10;
Atomic<Site *> Roots[1 << RootBits];
Atomic<bool> HasPhaseSites;
NameQuota DynamicQuota = {
    MaxDynamicSites, "(other sites)", Warning::TooManySites, {}};

struct Key {
  const SiteFacts &Facts;
  uint64_t Hash;

  explicit Key(const SiteFacts &Facts)
      : Facts(Facts), Hash(mixHash(Facts.Symbol->Hash + Facts.Line,
                                   Facts.File ? Facts.File->Hash >> 1 : 0)) {}

  Atomic<Site *> &root() const { return Roots[Hash >> (64 - RootBits)]; }

  bool operator()(const Site &Known) const {
    return Known.Symbol == Facts.Symbol && Known.File == Facts.File &&
           Known.FileDigest == Facts.FileDigest && Known.Line == Facts.Line &&
           Known.Kind == Facts.Kind && Known.IsLocal == Facts.IsLocal &&
           Known.IsDynamic == Facts.IsDynamic;
  }
};

Site *findSite(const SiteFacts &Facts) {
  if (!Facts.Symbol)
    return nullptr;
  const Key Wanted(Facts);
  return findInTrie(Wanted.root(), Wanted.Hash, Wanted);
}

Site *listed(Site *Known) {
  if (Known)
    Known->IsListed.store(true);
  return Known;
}

constexpr Site namelessPhase() {
  Site Nameless = {};
  Nameless.Kind = SiteKind::Phase;
  return Nameless;
}

} // namespace

Site NoPhaseSite = namelessPhase(), UnknownPhaseSite = namelessPhase();

Site *internSite(const SiteFacts &Facts) {
  Site *Known = findSite(Facts);
  if (Known || !Facts.Symbol)
    return Known;
  uint32_t Number;
  Site *Fresh = TheSites.append(&Number);
  if (!Fresh) {
    warn(Warning::OutOfMemory);
    return nullptr;
  }
  static_cast<SiteFacts &>(*Fresh) = Facts;
  Fresh->Number = Number;
  const Key Wanted(Facts);
  Site *Added = addToTrie(Wanted.root(), Wanted.Hash, *Fresh, Wanted);
  if (Added == Fresh && Facts.Kind == SiteKind::Source) {
    if (Atomic<const Site *> *Entry = TheSources.append())
      Entry->store(Fresh);
    else
      warn(Warning::OutOfMemory);
  }
  return Added;
}

Site *dynamicSite(const char *Symbol, const char *File, int Line) {
  const Text SymbolText = userText(Symbol);
  const Text FileText = File ? userText(File) : Text();
  SiteFacts Facts = {findName(SymbolText),
                     findName(FileText),
                     nullptr,
                     static_cast<uint32_t>(max(Line, 0)),
                     SiteKind::Function,
                     false,
                     true};
  if (Site *Known = Facts.File ? findSite(Facts) : nullptr)
    return Known;
  if (DynamicQuota.take()) {
    Facts.Symbol = internName(SymbolText);
    Facts.File = internName(FileText);
  } else {
    Facts.Symbol = internName(DynamicQuota.OverflowName);
    Facts.File = nullptr;
    Facts.Line = 0;
  }
  return listed(internSite(Facts));
}

Site *asExternal(Site &Dynamic) {
  if (Site *Known = Dynamic.AsExternal.load())
    return Known;
  SiteFacts Facts = Dynamic;
  Facts.Kind = SiteKind::ExternalCall;
  Site *Twin = listed(internSite(Facts));
  Dynamic.AsExternal.store(Twin);
  return Twin;
}

Site *unlistedSite(const char *Symbol) {
  return internSite({internName(Symbol), nullptr, nullptr, 0,
                     SiteKind::Function, false, false});
}

Site *noFunctionSite() { return unlistedSite(format::NoFunction); }

Site *unknownPathSite(const Site *First) {
  static Atomic<Site *> Inner;
  if (!Inner.load())
    Inner.store(internSite({internName(format::UnknownPathName), nullptr,
                            nullptr, 0, SiteKind::UnknownPath, false, true}));
  if (!First || !Inner.load())
    return Inner.load();
  SiteFacts Facts = *Inner.load();
  Facts.File = First->Symbol;
  return internSite(Facts);
}

// A path's line is one more than the number of the path around it, or 0.
Site *phaseSite(const Name &Label, const Site *Around) {
  HasPhaseSites.store(true);
  return internSite({&Label, nullptr, nullptr, Around ? Around->Number + 1 : 0,
                     SiteKind::Phase, false, false});
}

const Site *phaseAround(const Site &Path) {
  return Path.Line ? TheSites.at(Path.Line - 1) : nullptr;
}

bool hasPhaseSites() { return HasPhaseSites.load(); }

} // namespace dwell
