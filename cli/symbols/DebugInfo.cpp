// A linker keeps the DWARF of the functions that it discards, and may give them
// the address 0. A large one then overlaps real code, and LLVM's own lookups
// can return it. The lookups here leave out ranges that do not start in code.

#include "cli/symbols/DebugInfo.h"

#include "cli/support/Failure.h"
#include "cli/symbols/DwarfFile.h"
#include "cli/symbols/LineHeader.h"
#include "cli/symbols/SplitUnits.h"
#include "cli/symbols/Supplement.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugArangeSet.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"

#include <map>

using namespace llvm;

namespace dwell {
namespace {

using LineTable = DWARFDebugLine::LineTable;

/// How many references may lead from a function's code to its declaration.
constexpr int MaxReferences = 8;

struct Query {
  uint64_t Address = 0;
  /// Its position in the caller's list.
  size_t Index = 0;
  /// The innermost function, inlined or not, that is known to hold it.
  DWARFDie Function;
};

bool isFunction(const DWARFDie &Die) {
  return Die.getTag() == dwarf::DW_TAG_subprogram ||
         Die.getTag() == dwarf::DW_TAG_inlined_subroutine;
}

/// The function into which \p Die was inlined, or none if it is a real one.
DWARFDie callerOf(DWARFDie Die) {
  if (Die.getTag() == dwarf::DW_TAG_subprogram)
    return {};
  do
    Die = Die.getParent();
  while (Die && !isFunction(Die));
  return Die;
}

std::vector<AddressRange> rangesOf(const DWARFDie &Die, const ElfFile &Elf,
                                   DwarfFile &Dwarf, uint64_t Base = 0) {
  auto Ranges = Die.getAddressRanges();
  if (!Ranges) {
    Dwarf.complain(Ranges.takeError());
    return {};
  }
  std::vector<AddressRange> Live;
  for (const DWARFAddressRange &Range : *Ranges)
    if (Elf.isCode(Base + Range.LowPC))
      Live.push_back({Base + Range.LowPC, Base + Range.HighPC});
  return Live;
}

/// Answers the queries about one compile unit.
class UnitReader {
public:
  /// \p Unit has the line table and \p Described has the functions. They differ
  /// only under split DWARF.
  UnitReader(const ElfFile &Elf, DwarfFile &Dwarf, Supplement &Common,
             DWARFUnit &Unit, DWARFUnit &Described)
      : Elf(Elf), Dwarf(Dwarf), Common(Common), Unit(Unit),
        Described(Described), Lines(lineTableOf(Unit)) {
    if (!Lines)
      return;
    std::vector<Sequence> Live;
    for (const DWARFDebugLine::Sequence &S : Lines->Sequences)
      if (Elf.isCode(S.LowPC))
        Live.push_back({{S.LowPC, S.HighPC}, S.FirstRowIndex, S.LastRowIndex});
    Sequences = AddressMap<Sequence>(std::move(Live));
  }

  /// Sets the Function of the \p Queries, which are sorted by address.
  void findFunctions(std::vector<Query> &Queries) {
    // Entries come before their children, so each match is deeper than the
    // last.
    for (const DWARFDebugInfoEntry &Entry : Described.dies()) {
      const DWARFDie Die(&Described, &Entry);
      if (!isFunction(Die))
        continue;
      const DWARFDie Caller = callerOf(Die);
      for (const AddressRange &Range :
           rangesOf(Die, Elf, Dwarf, missingBase(Die)))
        for (auto Q = partition_point(
                 Queries,
                 [&](const Query &Q) { return Q.Address < Range.Start; });
             Q != Queries.end() && Q->Address < Range.End; ++Q)
          if (Q->Function == Caller)
            Q->Function = Die;
    }
  }

  std::vector<SourceFrame> framesOf(const Query &Q) {
    size_t Depth = 0;
    for (DWARFDie Die = Q.Function; Die; Die = callerOf(Die))
      ++Depth;
    // Line tables alone describe only the functions that have inlined calls.
    std::vector<SourceFrame> Frames(std::max<size_t>(Depth, 1));
    if (const DWARFDebugLine::Row *Row = rowAt(Q.Address)) {
      Frames[0].File = fileName(Unit, Row->File);
      Frames[0].Line = Row->Line;
    }
    DWARFDie Die = Q.Function;
    for (size_t I = 0; I != Depth; ++I, Die = callerOf(Die)) {
      describe(Die, Frames[I]);
      if (I + 1 == Depth)
        break;
      if (const auto File = dwarf::toUnsigned(Die.find(dwarf::DW_AT_call_file)))
        Frames[I + 1].File = fileName(Unit, *File);
      Frames[I + 1].Line =
          dwarf::toUnsigned(Die.find(dwarf::DW_AT_call_line), 0);
    }
    return Frames;
  }

private:
  /// Consecutive rows of the line table. The last one only marks the end.
  struct Sequence : AddressRange {
    unsigned FirstRow = 0;
    unsigned EndRow = 0;
  };

  /// Range lists count from the unit's first address. LLVM 14 does not look for
  /// that of a split unit in its skeleton.
  uint64_t missingBase(const DWARFDie &Die) {
    if (Described.getBaseAddress() || !Die.find(dwarf::DW_AT_ranges))
      return 0;
    const auto Base = Unit.getBaseAddress();
    return Base ? Base->Address : 0;
  }

  const LineTable *lineTableOf(DWARFUnit &Owner) {
    if (!hasSafeLineHeader(Owner)) {
      Dwarf.complain(failure("a line table has a damaged header"));
      return nullptr;
    }
    auto Table = Owner.getContext().getLineTableForUnit(
        &Owner, [&](Error Problem) { Dwarf.complain(std::move(Problem)); });
    if (Table)
      return *Table;
    Dwarf.complain(Table.takeError());
    return nullptr;
  }

  const DWARFDebugLine::Row *rowAt(uint64_t Address) const {
    const Sequence *Found = Sequences.find(Address);
    if (!Found)
      return nullptr;
    const DWARFDebugLine::Row *Rows = Lines->Rows.data();
    return std::partition_point(Rows + Found->FirstRow + 1,
                                Rows + Found->EndRow,
                                [&](const DWARFDebugLine::Row &Row) {
                                  return Row.Address.Address <= Address;
                                }) -
           1;
  }

  StringRef textOf(const DWARFDie &Die, ArrayRef<dwarf::Attribute> AnyOf) {
    const auto Value = Die.find(AnyOf);
    return Value ? Common.text(*Value) : "";
  }

  const std::string &fileName(DWARFUnit &Owner, uint64_t Index) {
    const auto [Entry, IsNew] = FileNames.try_emplace({&Owner, Index});
    if (!IsNew)
      return Entry->second;
    const StringRef Folder = textOf(Owner.getUnitDIE(), dwarf::DW_AT_comp_dir);
    if (const LineTable *Table = &Owner == &Unit ? Lines : lineTableOf(Owner))
      Table->getFileNameByIndex(
          Index, Folder,
          DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath,
          Entry->second);
    return Entry->second;
  }

  /// Sets the name and the start of the function. They can be spread over its
  /// code, its abstract form and its declaration, and link-time optimisation
  /// or dwz can put those in different units.
  void describe(DWARFDie Die, SourceFrame &Frame) {
    StringRef LinkageName, Name;
    for (int Step = 0; Die && Step != MaxReferences; ++Step) {
      if (LinkageName.empty())
        LinkageName = textOf(
            Die, {dwarf::DW_AT_linkage_name, dwarf::DW_AT_MIPS_linkage_name});
      if (Name.empty())
        Name = textOf(Die, dwarf::DW_AT_name);
      if (Frame.FunctionLine == 0)
        Frame.FunctionLine =
            dwarf::toUnsigned(Die.find(dwarf::DW_AT_decl_line), 0);
      DWARFUnit *Owner = Die.getDwarfUnit();
      const auto File = dwarf::toUnsigned(Die.find(dwarf::DW_AT_decl_file));
      if (File && Frame.FunctionFile.empty())
        Frame.FunctionFile =
            fileName(Owner->isDWOUnit() ? Unit : *Owner, *File);
      const auto Next =
          Die.find({dwarf::DW_AT_abstract_origin, dwarf::DW_AT_specification});
      Die = Next ? Common.target(Die, *Next) : DWARFDie();
    }
    Frame.Symbol = (LinkageName.empty() ? Name : LinkageName).str();
  }

  const ElfFile &Elf;
  DwarfFile &Dwarf;
  Supplement &Common;
  DWARFUnit &Unit;
  DWARFUnit &Described;
  const LineTable *Lines;
  AddressMap<Sequence> Sequences;
  std::map<std::pair<DWARFUnit *, uint64_t>, std::string> FileNames;
};

struct UnitQueries {
  DWARFUnit *Unit = nullptr;
  std::vector<Query> Queries;
};

/// Returns the ranges of the units that .debug_aranges lists, by their offsets.
/// It saves reading each unit's abbreviations, which for libc takes longer than
/// all the look-ups. It is only an index, so a damaged one counts as empty.
std::map<uint64_t, std::vector<AddressRange>> indexedRanges(const ElfFile &Elf,
                                                            DwarfFile &Dwarf) {
  const DWARFDataExtractor Data(
      Dwarf.context().getDWARFObj().getArangesSection(),
      /*IsLittleEndian=*/true, /*AddressSize=*/0);
  std::map<uint64_t, std::vector<AddressRange>> ByUnit;
  DWARFDebugArangeSet Set;
  for (uint64_t Offset = 0; Data.isValidOffset(Offset);) {
    if (errorToBool(Set.extract(Data, &Offset, consumeError)))
      return {};
    for (const DWARFDebugArangeSet::Descriptor &Each : Set.descriptors())
      if (Elf.isCode(Each.Address))
        ByUnit[Set.getCompileUnitDIEOffset()].push_back(
            {Each.Address, Each.getEndAddress()});
  }
  return ByUnit;
}

/// Addresses that no unit holds are left out.
std::vector<UnitQueries> groupByUnit(const std::vector<uint64_t> &Addresses,
                                     const ElfFile &Elf, DwarfFile &Dwarf) {
  struct UnitRange : AddressRange {
    size_t Group = 0;
  };
  std::vector<UnitQueries> Groups;
  std::vector<UnitRange> Ranges;
  auto Indexed = indexedRanges(Elf, Dwarf);
  for (const auto &Unit : Dwarf.context().compile_units()) {
    std::vector<AddressRange> &Own = Indexed[Unit->getOffset()];
    if (Own.empty())
      if (const DWARFDie Root = Unit->getUnitDIE())
        Own = rangesOf(Root, Elf, Dwarf);
    for (const AddressRange &Range : Own)
      Ranges.push_back({Range, Groups.size()});
    Groups.push_back({Unit.get(), {}});
  }
  const AddressMap<UnitRange> Units(std::move(Ranges));
  for (size_t I = 0; I != Addresses.size(); ++I)
    if (const UnitRange *Found = Units.find(Addresses[I]))
      Groups[Found->Group].Queries.push_back({Addresses[I], I, {}});
  return Groups;
}

} // namespace

void readDebugInfo(const Module &M, const ModuleFiles &Files,
                   const std::vector<uint64_t> &Addresses,
                   const SymbolizeOptions &Options, Symbolized &Result) {
  const ElfFile &Elf = *Files.Debug;
  DwarfFile Dwarf(Elf);
  Supplement Common(Files.Supplement.get());
  std::vector<std::string> Folders = Options.Binaries;
  append_range(Folders, Options.Kept.Roots);
  SplitUnits Split(M, Files, Folders);
  size_t Done = 0;
  for (auto &[Unit, Queries] : groupByUnit(Addresses, Elf, Dwarf)) {
    if (Queries.empty() || !Unit->getUnitDIE())
      continue;
    if (Options.Progress)
      Options.Progress(Done);
    std::sort(
        Queries.begin(), Queries.end(),
        [](const Query &A, const Query &B) { return A.Address < B.Address; });
    DWARFUnit &Described = Split.resolve(*Unit);
    UnitReader Reader(Elf, Dwarf, Common, *Unit, Described);
    Reader.findFunctions(Queries);
    for (const Query &Q : Queries)
      Result.Frames[Q.Index] = Reader.framesOf(Q);
    Done += Queries.size();
#if LLVM_VERSION_MAJOR >= 16
    Dwarf.context().clearLineTableForUnit(Unit);
#endif
    Described.clear();
  }
  for (const std::string &Each :
       {Split.warning(), Dwarf.warning(), Common.warning()})
    if (Result.Warning.empty())
      Result.Warning = Each;
}

} // namespace dwell
