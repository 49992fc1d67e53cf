// Turns the lists of object files into sites; abi/SiteList.h gives their form.

#ifndef DWELL_RT_TREE_SITELISTS_H
#define DWELL_RT_TREE_SITELISTS_H

#include "rt/tree/Sites.h"

namespace dwell {

/// Returns null if memory ran out. A probe may come before its object's
/// constructor, so this reads the cell's list if nothing has yet.
Site *siteOf(abi::SiteCell &Cell);

} // namespace dwell

#endif
