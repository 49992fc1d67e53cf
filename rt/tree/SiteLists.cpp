#include "rt/tree/SiteLists.h"

#include "rt/support/Leb128.h"

namespace dwell {
namespace {

using abi::SiteCell;

Site *knownSiteOf(const SiteCell &Cell) {
  const uint32_t Number = __atomic_load_n(&Cell.SiteNumber, __ATOMIC_ACQUIRE);
  return Number ? allSites().at(Number - 1) : nullptr;
}

/// Several threads may read one list at once, and all find the same sites.
class ListReader {
public:
  /// \p Buffer has room for the longest text.
  ListReader(const uint8_t *Start, char *Buffer) : At(Start), Buffer(Buffer) {}

  void readAll(abi::SiteTable &Table) {
    uint32_t Line = 0;
    const Name *File = nullptr, *Digest = nullptr;
    for (Cell = Table.cells(); Cell != Table.cells() + Table.Count; ++Cell) {
      const uint64_t Flags = number();
      const uint64_t Step = number();
      Line += static_cast<uint32_t>(Step % 2 ? ~(Step / 2) : Step / 2);
      const auto LineCount = static_cast<uint32_t>(number());
      const Name *Symbol = text(abi::SymbolText);
      if (!(Flags & abi::site_flag::SharesFile)) {
        File = text(abi::FileText);
        Digest = text(abi::DigestText);
      }
      Site *Read =
          RanOut ? nullptr
                 : internSite({Symbol, File, Digest, Line,
                               SiteKind(Flags & abi::site_flag::KindMask),
                               (Flags & abi::site_flag::IsLocal) != 0, false});
      if (!Read)
        return;
      if (LineCount > Read->LineCount.load())
        Read->LineCount.store(LineCount);
      if (Flags & abi::site_flag::HasBriefPath)
        Read->HasBriefPath.store(true);
      if (Flags & abi::site_flag::IsTimed)
        Read->IsTimed.store(true);
      if (Flags & abi::site_flag::CountsWork)
        Read->CountsWork.store(true);
      if (Flags & abi::site_flag::MayJump)
        Read->MayJump.store(true);
      __atomic_store_n(&Cell->SiteNumber, Read->Number + 1, __ATOMIC_RELEASE);
    }
  }

private:
  uint64_t number() { return takeLeb128(At); }

  const Name *earlier(uint64_t Places, abi::SiteText Which) const {
    const Site &Known = *knownSiteOf(*(Cell - Places));
    return Which == abi::SymbolText ? Known.Symbol
           : Which == abi::FileText ? Known.File
                                    : Known.FileDigest;
  }

  void readDigits(uint64_t Length) {
    const char *Digits = "0123456789abcdef";
    for (char *Next = Buffer; Next != Buffer + Length; ++At) {
      *Next++ = Digits[*At / 16];
      *Next++ = Digits[*At % 16];
    }
  }

  void readPieces(uint64_t Length, abi::SiteText Which) {
    for (char *Next = Buffer; Next != Buffer + Length;) {
      const uint64_t Piece = number();
      const char *From = reinterpret_cast<const char *>(At);
      if (Piece % 2) {
        From = earlier(number(), Which)->chars();
        From += number();
      } else {
        At += Piece / 2;
      }
      for (const char Byte : Text(From, Piece / 2))
        *Next++ = Byte;
    }
  }

  const Name *text(abi::SiteText Which) {
    const uint64_t Head = number();
    if (Head % 2)
      return earlier((Head + 1) / 2, Which);
    // A site always has a symbol, though it may be empty.
    if (!Head && Which != abi::SymbolText)
      return nullptr;
    if (Which == abi::DigestText)
      readDigits(Head / 2);
    else
      readPieces(Head / 2, Which);
    const Name *Read = internName({Buffer, Head / 2});
    RanOut |= !Read;
    return Read;
  }

  const uint8_t *At;
  char *Buffer;
  SiteCell *Cell = nullptr;
  bool RanOut = false;
};

[[gnu::noinline]] void readList(abi::SiteTable &Table) {
  const uint8_t *At = Table.List.get();
  const uint64_t Longest = takeLeb128(At);
  // The probe may be on a small stack.
  char Short[256];
  if (Longest <= sizeof Short)
    ListReader(At, Short).readAll(Table);
  else if (Scratch<char> Long(Longest); Long)
    ListReader(At, &Long[0]).readAll(Table);
  else
    warn(Warning::OutOfMemory);
}

} // namespace

Site *siteOf(SiteCell &Cell) {
  Site *Known = knownSiteOf(Cell);
  if (!Known) {
    readList(abi::SiteTable::of(Cell, Cell.index()));
    Known = knownSiteOf(Cell);
  }
  if (Known && !Known->IsListed.load() && Known->Kind != SiteKind::Source &&
      Known->Kind != SiteKind::Await)
    Known->IsListed.store(true);
  return Known;
}

} // namespace dwell
