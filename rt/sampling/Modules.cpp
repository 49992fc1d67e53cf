#include "rt/sampling/Modules.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#include "rt/base/Identity.h"
#include "rt/sampling/FirstLibraries.h"
#include "rt/support/LoadedObject.h"
#include "rt/support/Trie.h"

// It came with glibc 2.35. Without it, only the program's own code is located.
#ifdef DLFO_STRUCT_HAS_EH_DBASE
#pragma weak _dl_find_object
#endif

namespace dwell {
namespace {

LoadedObject Program;
const Name *ProgramFile;
Atomic<Module *> Modules;
/// Addresses in those two, or 0.
uintptr_t LastOfFirstLibraries, Vdso;

/// For the headers and the name of a module that cannot be unloaded meanwhile.
/// The loader has read them too.
constexpr Reader InPlace = {{0, UINTPTR_MAX}, nullptr};

AddressRange rangeOf(const LoadedObject &Object, const Elf64_Phdr &Segment) {
  return {Object.Bias + Segment.p_vaddr, Segment.p_filesz};
}

/// Returns null if the notes cannot be read, or memory ran out.
const Name *buildIdOf(const LoadedObject &Object, const Reader &Memory) {
  FixedText<130> Hex;
  Hex.clear();
  for (unsigned I = 0; I < Object.NumSegments && !Hex.text().Size; ++I) {
    const Elf64_Phdr &Segment = Object.Segments[I];
    const AddressRange Whole = rangeOf(Object, Segment);
    if (Segment.p_type != PT_NOTE || !Object.holds(Whole.Start) ||
        !Object.holds(Whole.end() - 1))
      continue;
    const size_t Unit = Segment.p_align == 8 ? 8 : 4;
    struct {
      Elf64_Nhdr Header;
      char Owner[4];
    } Note;
    for (uintptr_t At = Whole.Start;
         Whole.holds(At, sizeof Note) && !Hex.text().Size;) {
      if (!Memory.read(At, Note))
        return nullptr;
      const AddressRange Contents = {
          roundUp(At + sizeof Note.Header + Note.Header.n_namesz, Unit),
          Note.Header.n_descsz};
      if (Note.Header.n_type == NT_GNU_BUILD_ID &&
          Note.Header.n_namesz == sizeof Note.Owner &&
          Text(Note.Owner, 3) == "GNU" &&
          Whole.holds(Contents.Start, Contents.Bytes))
        for (At = Contents.Start; Contents.holds(At); ++At) {
          char Byte;
          if (!Memory.read(At, Byte))
            return nullptr;
          Hex << hexDigit(Byte >> 4) << hexDigit(Byte);
        }
      At = roundUp(Contents.end(), Unit);
    }
  }
  return internName(Hex.overflowed() ? "" : Hex.text());
}

bool noteFile(Module &Into, Text File) {
  struct stat Status;
  if (kernelCall(SYS_newfstatat, AT_FDCWD, File.Bytes, &Status, 0))
    return false;
  Into.File = internName(File);
  Into.Size = Status.st_size;
  Into.ModifiedNs = Status.st_mtim.tv_sec * Second + Status.st_mtim.tv_nsec;
  return true;
}

/// The loader keeps a relative path as it was given. It was relative either to
/// the folder in which the process started or to a later one.
void findFile(Module &Into) {
  const Text Given = Into.Given->text();
  // The handler may be on a small stack of the program's.
  Scratch<Path> Buffers(2);
  if (Given.startsWith("/") || !Buffers) {
    noteFile(Into, Given);
    return;
  }
  const Text Rest = Given.startsWith("./") ? Given.from(2) : Given;
  auto IsIn = [&](Text Folder) {
    return noteFile(Into, (Buffers[0].clear() << Folder << '/' << Rest).text());
  };
  char *Here = reinterpret_cast<char *>(&Buffers[1]);
  if (!IsIn(TheIdentity.Folder.text()) &&
      kernelCall(SYS_getcwd, Here, sizeof(Path)) > 0)
    IsIn(Here);
}

Module *moduleOf(const LoadedObject &Object, const Name *Given,
                 const Reader &Memory) {
  const Name *BuildId = buildIdOf(Object, Memory);
  if (!Given || !BuildId)
    return nullptr;
  const uint64_t Key = mixHash(Given->Hash, BuildId->Hash >> 1);
  auto Matches = [&](const Module &Each) {
    return Each.Given == Given && Each.BuildId == BuildId;
  };
  Module *Known = findInTrie(Modules, Key, Matches);
  if (!Known) {
    auto *Fresh = static_cast<Module *>(allocateForever(sizeof(Module)));
    if (!Fresh) {
      warn(Warning::OutOfMemory);
      return nullptr;
    }
    Fresh->Given = Given;
    Fresh->BuildId = BuildId;
    Fresh->IsProgram = &Object == &Program;
    findFile(*Fresh);
    if (!Fresh->File)
      Fresh->File = Given;
    Known = addToTrie(Modules, Key, *Fresh, Matches);
  }
  return Known;
}

Instruction within(const LoadedObject &Object, const Name *Given,
                   uintptr_t Address) {
  Module *Home = moduleOf(Object, Given, InPlace);
  return {Home, Home ? Address - Object.Bias : 0};
}

/// Finds the code of \p Into, and the segment in which its tables can be read.
void noteSegments(const LoadedObject &Object, LoadedModule &Into) {
  Into.Bias = Object.Bias;
  uintptr_t Low = UINTPTR_MAX, High = 0;
  for (unsigned I = 0; I < Object.NumSegments; ++I) {
    const Elf64_Phdr &Segment = Object.Segments[I];
    const AddressRange Mapped = rangeOf(Object, Segment);
    if (Segment.p_type != PT_LOAD)
      continue;
    if (Segment.p_flags & PF_X) {
      Low = min(Low, Mapped.Start);
      High = max(High, Mapped.end());
    }
    if (Segment.p_flags & PF_R && Mapped.holds(Into.Tables.Index) &&
        Into.Stay != LoadedModule::Unsure)
      Into.Tables.Memory.Safe = Mapped;
  }
  if (High)
    Into.Code = {Low, High - Low};
}

#ifdef DLFO_STRUCT_HAS_EH_DBASE

bool staysLoaded(const dl_find_object &Library) {
  const auto Start = reinterpret_cast<uintptr_t>(Library.dlfo_map_start);
  const AddressRange Mapped = {
      Start, reinterpret_cast<uintptr_t>(Library.dlfo_map_end) - Start};
  if (Mapped.holds(Vdso) || Mapped.holds(reinterpret_cast<uintptr_t>(&Modules)))
    return true;
  dl_find_object Last;
  if (_dl_find_object(reinterpret_cast<void *>(LastOfFirstLibraries), &Last))
    return false;
  for (const link_map *Each = Last.dlfo_link_map; Each; Each = Each->l_prev)
    if (Each == Library.dlfo_link_map)
      return true;
  return false;
}

const Name *copyName(const char *Chars, Copier &Copies, LocatingSpace &Space) {
  const auto Start = reinterpret_cast<uintptr_t>(Chars);
  for (size_t Size = 0; Size < sizeof Space.File &&
                        Copies.copy(Start + Size, &Space.File[Size], 1);
       ++Size)
    if (!Space.File[Size])
      return internName({Space.File, Size});
  return nullptr;
}

/// The loader is asked at each unwind, since another library may have taken the
/// place of one that was closed.
bool locateLibrary(uintptr_t Address, bool IsRunning, Copier &Copies,
                   LocatingSpace &Space, LoadedModule &Into) {
  dl_find_object Found;
  if (!_dl_find_object)
    return false;
  if (_dl_find_object(reinterpret_cast<void *>(Address), &Found)) {
    Into.Identity = &GeneratedCode;
    return true;
  }
  Into.Stay = staysLoaded(Found) ? LoadedModule::Always
              : IsRunning        ? LoadedModule::ThisUnwind
                                 : LoadedModule::Unsure;
  const bool IsSafe = Into.Stay != LoadedModule::Unsure;
  const Reader Memory = IsSafe ? InPlace : Reader{{}, &Copies};
  const auto Entry = reinterpret_cast<uintptr_t>(Found.dlfo_link_map);
  LoadedObject Library = {};
  const char *File;
  if (!Memory.read(Entry + offsetof(link_map, l_addr), Library.Bias) ||
      !Memory.read(Entry + offsetof(link_map, l_name), File))
    return false;
  const Name *Given = IsSafe ? internName(File) : copyName(File, Copies, Space);

  const auto Start = reinterpret_cast<uintptr_t>(Found.dlfo_map_start);
  const char *Page = IsSafe ? static_cast<const char *>(Found.dlfo_map_start)
                            : Space.FirstPage;
  Elf64_Ehdr Header;
  if (!Memory.read(Start, Header))
    return false;
  // A tool such as patchelf may have moved the program headers out of the first
  // page. The library is then known by its file alone.
  const size_t Bytes = Header.e_phnum * sizeof(Elf64_Phdr);
  if (Text(reinterpret_cast<const char *>(Header.e_ident), SELFMAG) == ELFMAG &&
      AddressRange{0, SmallestPage}.holds(Header.e_phoff, Bytes)) {
    if (!IsSafe && !Copies.copy(Start + Header.e_phoff,
                                Space.FirstPage + Header.e_phoff, Bytes))
      return false;
    Library.Segments =
        reinterpret_cast<const Elf64_Phdr *>(Page + Header.e_phoff);
    Library.NumSegments = Header.e_phnum;
  }
  Into.Code = {Start, reinterpret_cast<uintptr_t>(Found.dlfo_map_end) - Start};
  Into.Tables.Index = reinterpret_cast<uintptr_t>(Found.dlfo_eh_frame);
  noteSegments(Library, Into);
  Into.Identity = moduleOf(Library, Given, Memory);
  return Into.Identity;
}

#else

bool locateLibrary(uintptr_t, bool, Copier &, LocatingSpace &, LoadedModule &) {
  return false;
}

#endif

} // namespace

void noteProgramModule() {
  // The first object is the program.
  forEachLoadedObject([](const LoadedObject &Each, const char *) {
    Program = Each;
    return false;
  });
  LastOfFirstLibraries = findLastOfFirstLibraries();
  Vdso = getauxval(AT_SYSINFO_EHDR);
  char Link[sizeof(Path)];
  const long Size =
      kernelCall(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", Link, sizeof Link);
  const auto *Executed = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  ProgramFile = internName(Size > 0   ? Text(Link, Size)
                           : Executed ? Executed
                                      : "");
}

bool locate(uintptr_t Address, bool IsRunning, Copier &Copies,
            LocatingSpace &Space, LoadedModule &Found) {
  Found = {};
  Found.Tables.Memory.Others = &Copies;
  if (!Program.holds(Address))
    return locateLibrary(Address, IsRunning, Copies, Space, Found);
  Found.Stay = LoadedModule::Always;
  if (const Elf64_Phdr *Segment = Program.segment(PT_GNU_EH_FRAME))
    Found.Tables.Index = rangeOf(Program, *Segment).Start;
  noteSegments(Program, Found);
  Found.Identity = moduleOf(Program, ProgramFile, InPlace);
  return Found.Identity;
}

Instruction placeOfData(const void *Data) {
  const auto Address = reinterpret_cast<uintptr_t>(Data);
  if (Program.holds(Address))
    return within(Program, ProgramFile, Address);
  Instruction Found = {};
  forEachLoadedObject([&](const LoadedObject &Each, const char *File) {
    if (Each.holds(Address))
      Found = within(Each, internName(File), Address);
    return !Found.In;
  });
  return Found;
}

} // namespace dwell
