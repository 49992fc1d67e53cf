// When two sites are one function. The runtime's snapshot and the dwell command
// both follow this rule. The command also keeps apart the definitions that
// differ in module and file; see cli/model/SiteTable.h.

#ifndef DWELL_RT_ABI_FUNCTIONIDENTITY_H
#define DWELL_RT_ABI_FUNCTIONIDENTITY_H

namespace dwell::abi {

/// Two sites are one function if they have the same symbol and scope, and agree
/// in whatever else the scope asks for.
enum class Scope : char {
  Global = 'g',
  Local = 'l',
  /// Made by dwell_site_for.
  Dynamic = 'd',
};

constexpr Scope scopeOf(bool IsLocal, bool IsDynamic) {
  if (IsDynamic)
    return Scope::Dynamic;
  return IsLocal ? Scope::Local : Scope::Global;
}

constexpr bool isKnownByFile(Scope Kind) { return Kind != Scope::Global; }
constexpr bool isKnownByLine(Scope Kind) { return Kind == Scope::Dynamic; }

} // namespace dwell::abi

#endif
