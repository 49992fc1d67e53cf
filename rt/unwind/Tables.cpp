#include "rt/unwind/Tables.h"

#include "rt/unwind/Cursor.h"

namespace dwell {
namespace {

/// It bounds the time that one record takes. It also rules out the 64-bit form
/// of a record, which is for those over 4 GB.
constexpr uint32_t LongestRecord = 256 << 10;

/// The form that every linker writes: version 1, and 32-bit numbers of which
/// the entries' are relative to the header.
struct IndexHeader {
  static constexpr uint32_t UsualForm = 0x3b031b01;

  uint32_t Form;
  int32_t Records;
  uint32_t Count;
};

struct IndexEntry {
  int32_t Start, Record;
};

/// Returns the record of the last function that starts at or before \p Address,
/// or 0.
uintptr_t searchIndex(const UnwindTables &Tables, uintptr_t Address) {
  IndexHeader Header;
  if (!Tables.Index || !Tables.Memory.read(Tables.Index, Header) ||
      Header.Form != IndexHeader::UsualForm)
    return 0;
  const auto Wanted = static_cast<intptr_t>(Address - Tables.Index);
  uintptr_t Record = 0;
  for (size_t Low = 0, High = Header.Count; Low < High;) {
    const size_t Middle = (Low + High) / 2;
    IndexEntry Entry;
    if (!Tables.Memory.read(
            Tables.Index + sizeof Header + Middle * sizeof Entry, Entry))
      return 0;
    if (Entry.Start <= Wanted) {
      Record = Tables.Index + Entry.Record;
      Low = Middle + 1;
    } else {
      High = Middle;
    }
  }
  return Record;
}

/// Returns all that follows the record's length, or nothing.
AddressRange bodyOf(const Reader &Memory, uintptr_t Record) {
  uint32_t Length;
  if (!Memory.read(Record, Length) || Length > LongestRecord)
    return {};
  return {Record + sizeof Length, Length};
}

/// Each of \p Letters announces a property, and some have a part of \p Data.
bool readAugmentation(Cursor Letters, Cursor Data, FunctionRecord &Into) {
  while (const uint8_t Letter = Letters.takeByte()) {
    switch (Letter) {
    case 'R':
      Into.AddressEncoding = Data.takeByte();
      break;
    case 'S':
      Into.EndsSignal = true;
      break;
    case 'P': // The personality routine, for exceptions.
      Data.takeNumber(Data.takeByte());
      break;
    case 'L': // The encoding of that routine's data.
      Data.takeByte();
      break;
    case 'B': // AArch64's second key for return addresses.
    case 'G': // AArch64's tagged stack memory.
      break;
    default:
      return false;
    }
  }
  return !Letters.hasFailed() && !Data.hasFailed();
}

/// \p IsAugmented tells whether the functions' records have a block of data.
bool readSharedPart(const Reader &Memory, uintptr_t Record,
                    FunctionRecord &Into, bool &IsAugmented) {
  Cursor Body(Memory, bodyOf(Memory, Record));
  const auto Id = Body.take<uint32_t>();
  const uint8_t Version = Body.takeByte(), FirstLetter = Body.takeByte();
  IsAugmented = FirstLetter == 'z';
  if (Id || (Version != 1 && Version != 3) || (FirstLetter && !IsAugmented))
    return false;
  const Cursor Letters = Body;
  for (bool HasMore = IsAugmented; HasMore;)
    HasMore = Body.takeByte();
  Into.CodeUnit = Body.takeUnsigned();
  Into.StackUnit = Body.takeSigned();
  Into.ReturnColumn = Version == 1 ? Body.takeByte() : Body.takeUnsigned();
  Into.AddressEncoding = 0;
  Into.EndsSignal = false;
  if (IsAugmented &&
      !readAugmentation(Letters, {Memory, Body.takeBlock()}, Into))
    return false;
  Into.SharedProgram = Body.rest();
  return !Body.hasFailed();
}

} // namespace

bool findFunction(const UnwindTables &Tables, uintptr_t Address,
                  FunctionRecord &Found) {
  const uintptr_t Record = searchIndex(Tables, Address);
  if (!Record)
    return false;
  const AddressRange Whole = bodyOf(Tables.Memory, Record);
  Cursor Body(Tables.Memory, Whole);
  const auto Distance = Body.take<uint32_t>();
  bool IsAugmented;
  if (!Distance || !readSharedPart(Tables.Memory, Whole.Start - Distance, Found,
                                   IsAugmented))
    return false;
  Found.Code.Start = Body.takeAddress(Found.AddressEncoding);
  Found.Code.Bytes = Body.takeNumber(Found.AddressEncoding);
  if (IsAugmented)
    Body.takeBlock();
  Found.OwnProgram = Body.rest();
  return !Body.hasFailed() && Found.Code.Bytes <= INT32_MAX &&
         Found.Code.holds(Address);
}

} // namespace dwell
