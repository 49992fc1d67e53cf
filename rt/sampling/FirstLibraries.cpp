// The loader lists the first libraries breadth first, with itself among them,
// and adds those from dlopen at the end. Some of those may be there already
// when the runtime starts. So the first libraries end before the first one
// after the loader that no earlier object needs.

#include "rt/sampling/FirstLibraries.h"

#include <sys/auxv.h>

#include "rt/support/DynamicSection.h"

namespace dwell {
namespace {

Text withoutFolder(Text File) { return File.from(File.throughLast('/')); }

/// Whether the object at \p Place in the list was loaded because an earlier one
/// needs it. That one is no earlier than \p Needer, which is moved to it.
bool isNeeded(unsigned Place, Text File, unsigned &Needer) {
  const Text Name = withoutFolder(File);
  unsigned Index = 0;
  bool IsNeeded = false, HasNamesake = false;
  forEachLoadedObject([&](const LoadedObject &Earlier, const char *Its) {
    HasNamesake |= withoutFolder(Its) == Name;
    if (!IsNeeded && Index >= Needer) {
      Needer = Index;
      DynamicSection(Earlier).forEachNeed(
          [&](Text Need) { IsNeeded |= withoutFolder(Need) == Name; });
    }
    return ++Index < Place;
  });
  return IsNeeded && !HasNamesake;
}

} // namespace

uintptr_t findLastOfFirstLibraries() {
  // It is 0 in a static program, and if the loader was run as a command.
  const uintptr_t Loader = getauxval(AT_BASE);
  uintptr_t Last = 0;
  unsigned Place = 0, Needer = 0;
  forEachLoadedObject([&](const LoadedObject &Each, const char *File) {
    if (Last && !isNeeded(Place, File, Needer))
      return false;
    if (const Elf64_Phdr *First = Each.segment(PT_LOAD);
        First && Loader && (Last || Each.holds(Loader)))
      Last = Each.Bias + First->p_vaddr;
    ++Place;
    return true;
  });
  return Last;
}

} // namespace dwell
