#include "cli/symbols/DwarfFile.h"

#include "cli/support/Failure.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/Decompressor.h"

using namespace llvm;

namespace dwell {
namespace {

/// The other sections are not worth decompressing.
constexpr const char *NeededSections[] = {
    "debug_abbrev",   "debug_addr", "debug_aranges",    "debug_cu_index",
    "debug_info",     "debug_line", "debug_line_str",   "debug_ranges",
    "debug_rnglists", "debug_str",  "debug_str_offsets"};

/// A section that claims to grow by more than this factor is damaged.
constexpr uint64_t MaxCompression = 4096;

} // namespace

Expected<std::unique_ptr<MemoryBuffer>> contentsOf(const ElfSection &Section) {
  if (!Section.IsCompressed)
    return MemoryBuffer::getMemBuffer(Section.Bytes, Section.Name,
                                      /*RequiresNullTerminator=*/false);
  auto Packed = object::Decompressor::create(Section.Name, Section.Bytes,
                                             /*IsLE=*/true, /*Is64Bit=*/true);
  if (!Packed)
    return Packed.takeError();
  const uint64_t Size = Packed->getDecompressedSize();
  std::unique_ptr<WritableMemoryBuffer> Buffer;
  if (Size / MaxCompression <= Section.Bytes.size())
    Buffer = WritableMemoryBuffer::getNewMemBuffer(Size);
  if (!Buffer)
    return failure(Section.Name + " is too large");
#if LLVM_VERSION_MAJOR >= 15
  auto *Start = reinterpret_cast<uint8_t *>(Buffer->getBufferStart());
#else
  char *Start = Buffer->getBufferStart();
#endif
  if (Error Problem = Packed->decompress({Start, Size}))
    return Problem;
  return std::unique_ptr<MemoryBuffer>(std::move(Buffer));
}

DwarfFile::DwarfFile(const ElfFile &File) : Path(File.path()) {
  for (const ElfSection &Section : File.sections()) {
    const StringRef Name = Section.Name.substr(1);
    StringRef Kind = Name;
    Kind.consume_back(".dwo");
    if (!is_contained(NeededSections, Kind))
      continue;
    auto Contents = contentsOf(Section);
    if (!Contents) {
      // The sections refer to each other, so the rest cannot be trusted.
      complain(Contents.takeError());
      Sections.clear();
      break;
    }
    Sections[Name] = std::move(*Contents);
  }
  const auto Complain = [this](Error Problem) { complain(std::move(Problem)); };
  Context = DWARFContext::create(Sections, /*AddrSize=*/8,
                                 /*isLittleEndian=*/true, Complain, Complain);
}

DwarfFile::~DwarfFile() = default;

void DwarfFile::complain(Error Problem) {
  const std::string Text = toString(std::move(Problem));
  if (FirstProblem.empty())
    FirstProblem = StringRef(Text).split('\n').first.str();
}

std::string DwarfFile::warning() const {
  if (FirstProblem.empty())
    return "";
  return Path + " has debug information that cannot be read (" + FirstProblem +
         "), so some samples may lack lines and inlined functions";
}

} // namespace dwell
