// How an object file describes its sites. Any change needs a new ABI version.
//
// The object has a SiteTable followed by one SiteCell for each site, both
// writable, and a constant list. Names make up most of that list and repeat one
// another, so each is made of pieces of earlier ones where it can be.
//
// All numbers are ULEB128. The list starts with the length of its longest text,
// and then has for each site:
//
//   - its flags;
//   - the step D from the line of the site before to its own, as 2D, or as
//     -2D - 1 if it is negative;
//   - the number of lines in its definition, or 0;
//   - three texts: the symbol, the file and the file's digest. The flag
//     SharesFile says that the last two are those of the site before.
//
// A text starts with a number N:
//
//   0     There is none.
//   odd   It is the same as in the site (N + 1) / 2 places before.
//   even  It has N / 2 bytes, which the pieces that follow give. A digest is
//         hexadecimal, so it has a byte for each two digits in their place.
//
// A piece starts with a number M, and has M / 2 bytes:
//
//   even  Those bytes follow.
//   odd   Two numbers follow: how many places before this site another is, and
//         where the bytes start in the same text of that site.

#ifndef DWELL_RT_ABI_SITELIST_H
#define DWELL_RT_ABI_SITELIST_H

#include "rt/abi/Probes.h"

namespace dwell::abi {

enum class SiteKind : uint8_t {
  Function,
  ExternalBody, ///< The definition of a function marked as external.
  ExternalCall, ///< A call to an external, whether or not it has probes.
  Line,
  Source,  ///< A file that holds code, for its digest. It has no probe.
  Counted, ///< A function whose only probe is a CountCall.
  Await,   ///< A place where a coroutine is suspended. It has no calls.
  // Only the runtime makes these two.
  Phase,       ///< A path of phases.
  UnknownPath, ///< The counted functions on a stack.
};

/// The bits of a site's flags. The rarest are last, since they take a second
/// byte.
namespace site_flag {
inline constexpr unsigned KindMask = 7, IsLocal = 8, HasBriefPath = 16,
                          SharesFile = 32, MayJump = 64, IsTimed = 128,
                          CountsWork = 256;
} // namespace site_flag

enum SiteText : uint8_t { SymbolText, FileText, DigestText, NumSiteTexts };

struct SiteTable {
  Relative<const uint8_t> List;
  uint32_t Count;
  /// For the runtime's own use. They start as zeroes.
  void *Home;
  uintptr_t Bias;

  SiteCell *cells() { return reinterpret_cast<SiteCell *>(this + 1); }
  static SiteTable &of(SiteCell &Cell, uint32_t Index) {
    return reinterpret_cast<SiteTable *>(&Cell - Index)[-1];
  }
};
static_assert(sizeof(SiteTable) == 24);

} // namespace dwell::abi

#endif
