#include "cli/symbols/ElfFile.h"

#include "cli/support/Failure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Endian.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

using Reader = object::ELFFile<object::ELF64LE>;
using SectionHeader = object::ELF64LE::Shdr;

/// A table that cannot be read is treated as an empty one.
template <typename T> T orEmpty(Expected<T> Value) {
  if (Value)
    return *Value;
  consumeError(Value.takeError());
  return T();
}

Error missingOrUnreadable(int Cause) {
  if (Cause == ENOENT || Cause == ENOTDIR)
    return failure("is missing");
  return failure(Twine("cannot be read (") + std::strerror(Cause) + ")");
}

Error damaged(Error Cause) {
  consumeError(std::move(Cause));
  return failure("is cut short or damaged");
}

std::string buildIdAmong(StringRef Notes, uint64_t Alignment) {
  constexpr size_t HeaderSize = 12;
  Alignment = Alignment == 8 ? 8 : 4;
  while (Notes.size() >= HeaderSize) {
    const uint64_t NameSize = support::endian::read32le(Notes.data());
    const uint64_t Size = support::endian::read32le(Notes.data() + 4);
    const uint32_t Type = support::endian::read32le(Notes.data() + 8);
    const uint64_t Start = alignTo(HeaderSize + NameSize, Alignment);
    if (Type == ELF::NT_GNU_BUILD_ID &&
        Notes.substr(HeaderSize, NameSize) == StringRef("GNU\0", 4))
      return toHex(Notes.substr(Start, Size), /*LowerCase=*/true);
    Notes = Notes.substr(alignTo(Start + Size, Alignment));
  }
  return "";
}

/// The version of each symbol of the dynamic symbol table.
ArrayRef<object::ELF64LE::Half> versionsOf(const Reader &Elf) {
  for (const SectionHeader &Header : cantFail(Elf.sections()))
    if (Header.sh_type == ELF::SHT_GNU_versym)
      return orEmpty(
          Elf.getSectionContentsAsArray<object::ELF64LE::Half>(Header));
  return {};
}

} // namespace

Expected<std::unique_ptr<ElfFile>> ElfFile::open(const std::string &Path) {
  // Opening a device can have effects, so the kind of file is checked first.
  // O_NONBLOCK and the second check cover a file that is replaced meanwhile.
  struct stat Status;
  if (::stat(Path.c_str(), &Status) != 0)
    return missingOrUnreadable(errno);
  if (!S_ISREG(Status.st_mode))
    return failure("is not a regular file");
  const int Fd =
      ::open(Path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (Fd < 0)
    return missingOrUnreadable(errno);
  const bool IsRegular = ::fstat(Fd, &Status) == 0 && S_ISREG(Status.st_mode);
  auto Buffer =
      MemoryBuffer::getOpenFile(Fd, Path, IsRegular ? Status.st_size : 0,
                                /*RequiresNullTerminator=*/false);
  ::close(Fd);
  if (!Buffer)
    return missingOrUnreadable(Buffer.getError().value());

  std::unique_ptr<ElfFile> File(new ElfFile);
  File->Path = Path;
  File->Buffer = std::move(*Buffer);
  File->ModifiedNs = static_cast<uint64_t>(Status.st_mtim.tv_sec) * 1000000000 +
                     Status.st_mtim.tv_nsec;
  if (Error Problem = File->readHeaders())
    return Problem;
  return File;
}

std::unique_ptr<ElfFile> ElfFile::vdsoAt(uintptr_t Address) {
  const auto *Header = reinterpret_cast<const ELF::Elf64_Ehdr *>(Address);
  if (!Header || Header->getFileClass() != ELF::ELFCLASS64)
    return nullptr;
  // The kernel maps the whole file, which ends with its section headers.
  const StringRef Image(reinterpret_cast<const char *>(Header),
                        Header->e_shoff +
                            Header->e_shnum * sizeof(ELF::Elf64_Shdr));
  std::unique_ptr<ElfFile> File(new ElfFile);
  File->Buffer =
      MemoryBuffer::getMemBuffer(Image, "", /*RequiresNullTerminator=*/false);
  if (errorToBool(File->readHeaders()))
    return nullptr;
  return File;
}

Error ElfFile::readHeaders() {
  if (bytes().take_front(4) != "\177ELF")
    return failure("is not an ELF file");
  Expected<Reader> Elf = Reader::create(bytes());
  if (!Elf)
    return damaged(Elf.takeError());
  if (Elf->getHeader().getFileClass() != ELF::ELFCLASS64 ||
      Elf->getHeader().getDataEncoding() != ELF::ELFDATA2LSB)
    return failure("is not a 64-bit little-endian ELF file");
  if (Elf->getHeader().e_machine == ELF::EM_X86_64)
    Processor = Machine::X86_64;
  else if (Elf->getHeader().e_machine == ELF::EM_AARCH64)
    Processor = Machine::AArch64;

  auto Headers = Elf->sections();
  if (!Headers)
    return damaged(Headers.takeError());
  std::vector<ElfSection> CodeSections;
  for (const SectionHeader &Header : *Headers) {
    // Groups hold type units, in sections named like those of compile units.
    if (Header.sh_type == ELF::SHT_NULL || (Header.sh_flags & ELF::SHF_GROUP))
      continue;
    ElfSection Section;
    Section.Start = Header.sh_addr;
    Section.End = Header.sh_addr + Header.sh_size;
    Section.Name = orEmpty(Elf->getSectionName(Header));
    Section.IsCode = Header.sh_flags & ELF::SHF_EXECINSTR;
    Section.IsCompressed = Header.sh_flags & ELF::SHF_COMPRESSED;
    if (Header.sh_type != ELF::SHT_NOBITS) {
      auto Contents = Elf->getSectionContents(Header);
      if (!Contents)
        return damaged(Contents.takeError());
      Section.Bytes = toStringRef(*Contents);
    }
    if (Header.sh_type == ELF::SHT_NOTE && BuildId.empty())
      BuildId = buildIdAmong(Section.Bytes, Header.sh_addralign);
    if (Section.IsCode)
      CodeSections.push_back(Section);
    Sections.push_back(Section);
  }
  Code = AddressMap<ElfSection>(std::move(CodeSections));

  // A file that was stripped of its section headers still has its notes.
  if (Sections.empty())
    for (const auto &Segment : orEmpty(Elf->program_headers()))
      if (Segment.p_type == ELF::PT_NOTE && BuildId.empty())
        BuildId =
            buildIdAmong(bytes().substr(Segment.p_offset, Segment.p_filesz),
                         Segment.p_align);
  return Error::success();
}

const ElfSection *ElfFile::section(StringRef Name) const {
  for (const ElfSection &Section : Sections)
    if (Section.Name == Name && !Section.Bytes.empty())
      return &Section;
  return nullptr;
}

StringRef ElfFile::code(AddressRange Range) const {
  const ElfSection *Section = Code.find(Range.Start);
  if (!Section || Range.End > Section->End)
    return "";
  return Section->Bytes.slice(Range.Start - Section->Start,
                              Range.End - Section->Start);
}

std::vector<ElfSymbol> ElfFile::symbols() const {
  const Reader Elf = cantFail(Reader::create(bytes()));
  std::vector<ElfSymbol> Symbols;
  for (const SectionHeader &Table : cantFail(Elf.sections())) {
    const bool IsDynamic = Table.sh_type == ELF::SHT_DYNSYM;
    if (!IsDynamic && Table.sh_type != ELF::SHT_SYMTAB)
      continue;
    const StringRef Names = orEmpty(Elf.getStringTableForSymtab(Table));
    const auto Entries = orEmpty(Elf.symbols(&Table));
    const auto Versions = versionsOf(Elf);
    for (size_t I = 0; I != Entries.size(); ++I) {
      const auto &Entry = Entries[I];
      // Assembly may leave out a function's type. A symbol that has neither a
      // type nor a size is only a label.
      const bool IsFunction =
          Entry.getType() == ELF::STT_FUNC ||
          Entry.getType() == ELF::STT_GNU_IFUNC ||
          (Entry.getType() == ELF::STT_NOTYPE && Entry.st_size != 0);
      if (!IsFunction || Entry.isUndefined() || !isCode(Entry.st_value))
        continue;
      // The full table spells versions as `name@OLD` and `name@@CURRENT`.
      const auto [Name, Version] = orEmpty(Entry.getName(Names)).split('@');
      if (Name.empty())
        continue;
      ElfSymbol Symbol;
      Symbol.Start = Entry.st_value;
      Symbol.End = Entry.st_value + Entry.st_size;
      Symbol.Name = Name;
      Symbol.IsResolver = Entry.getType() == ELF::STT_GNU_IFUNC;
      Symbol.IsLocal = Entry.getBinding() == ELF::STB_LOCAL;
      Symbol.IsWeak = Entry.getBinding() == ELF::STB_WEAK;
      Symbol.IsOldVersion =
          IsDynamic ? I < Versions.size() && (Versions[I] & ELF::VERSYM_HIDDEN)
                    : !Version.empty() && Version.front() != '@';
      Symbols.push_back(Symbol);
    }
  }
  return Symbols;
}

std::vector<ElfSlot> ElfFile::slots() const {
  const Reader Elf = cantFail(Reader::create(bytes()));
  const auto Headers = cantFail(Elf.sections());
  std::vector<ElfSlot> Slots;
  for (const SectionHeader &Table : Headers) {
    if (Table.sh_type != ELF::SHT_RELA || !(Table.sh_flags & ELF::SHF_ALLOC) ||
        Table.sh_link >= Headers.size())
      continue;
    const SectionHeader &Linked = Headers[Table.sh_link];
    const StringRef Names = orEmpty(Elf.getStringTableForSymtab(Linked));
    const auto Symbols = orEmpty(Elf.symbols(&Linked));
    for (const auto &Entry : orEmpty(Elf.relas(Table))) {
      const uint32_t Index = Entry.getSymbol(/*isMips64EL=*/false);
      switch (Entry.getType(/*isMips64EL=*/false)) {
      case ELF::R_X86_64_JUMP_SLOT:
      case ELF::R_X86_64_GLOB_DAT:
      case ELF::R_AARCH64_JUMP_SLOT:
        if (Index < Symbols.size())
          Slots.push_back(
              {Entry.r_offset, orEmpty(Symbols[Index].getName(Names)), 0});
        break;
      case ELF::R_X86_64_IRELATIVE:
      case ELF::R_AARCH64_IRELATIVE:
        Slots.push_back(
            {Entry.r_offset, "", static_cast<uint64_t>(Entry.r_addend)});
        break;
      default:
        break;
      }
    }
  }
  return Slots;
}

} // namespace dwell
