// A program or library in memory, as its program headers describe it.

#ifndef DWELL_RT_SUPPORT_LOADEDOBJECT_H
#define DWELL_RT_SUPPORT_LOADEDOBJECT_H

#include <link.h>

#include "rt/support/Text.h"

namespace dwell {

struct LoadedObject {
  /// What is added to an address in the file to get the address in memory.
  uintptr_t Bias;
  const Elf64_Phdr *Segments;
  unsigned NumSegments;

  bool holds(uintptr_t Address) const {
    for (unsigned I = 0; I < NumSegments; ++I)
      if (Segments[I].p_type == PT_LOAD &&
          Address - Bias - Segments[I].p_vaddr < Segments[I].p_memsz)
        return true;
    return false;
  }

  /// The first segment of \p Type, or null.
  const Elf64_Phdr *segment(Elf64_Word Type) const {
    for (unsigned I = 0; I < NumSegments; ++I)
      if (Segments[I].p_type == Type)
        return &Segments[I];
    return nullptr;
  }

  /// Calls \p Visit with the header and the contents of each note of \p Owner.
  template <class Function> void forEachNote(Text Owner, Function Visit) const {
    for (unsigned I = 0; I < NumSegments; ++I) {
      const Elf64_Phdr &Segment = Segments[I];
      uintptr_t At = Bias + Segment.p_vaddr;
      if (Segment.p_type != PT_NOTE || !holds(At))
        continue;
      const uintptr_t Mask = Segment.p_align == 8 ? 7 : 3;
      for (const uintptr_t End = At + Segment.p_memsz;
           At + sizeof(Elf64_Nhdr) <= End;) {
        const auto &Header = *reinterpret_cast<const Elf64_Nhdr *>(At);
        const auto *Label = reinterpret_cast<const char *>(&Header + 1);
        const uintptr_t Contents =
            (At + sizeof Header + Header.n_namesz + Mask) & ~Mask;
        if (Contents + Header.n_descsz > End)
          break;
        if (Header.n_namesz == Owner.Size + 1 &&
            Text(Label, Owner.Size) == Owner)
          Visit(Header, Text(reinterpret_cast<const char *>(Contents),
                             Header.n_descsz));
        At = (Contents + Header.n_descsz + Mask) & ~Mask;
      }
    }
  }
};

/// Calls \p Visit with each object and the loader's name for its file, in load
/// order, for as long as it returns true. The program comes first, with an
/// empty name. It holds the loader's lock meanwhile.
template <class Function> void forEachLoadedObject(Function Visit) {
  dl_iterate_phdr(
      [](dl_phdr_info *Each, size_t, void *Visitor) -> int {
        return !(*static_cast<Function *>(Visitor))(
            LoadedObject{Each->dlpi_addr, Each->dlpi_phdr, Each->dlpi_phnum},
            Each->dlpi_name);
      },
      &Visit);
}

} // namespace dwell

#endif
