#include "rt/dump/JsonLines.h"

#include "rt/support/Kernel.h"

namespace dwell {
namespace {

/// The length of the UTF-8 character that \p Rest starts with, or 0 if it is
/// cut short, overlong, a surrogate or beyond Unicode.
size_t characterLength(Text Rest) {
  const auto Lead = static_cast<unsigned char>(Rest.Bytes[0]);
  if (Lead < 0x80)
    return 1;
  const size_t Length = Lead >= 0xf0 ? 4 : Lead >= 0xe0 ? 3 : 2;
  if (Lead < 0xc2 || Lead > 0xf4 || Rest.Size < Length)
    return 0;
  uint32_t Point = Lead & (0x7f >> Length);
  for (const char Byte : Rest.first(Length).from(1)) {
    if ((Byte & 0xc0) != 0x80)
      return 0;
    Point = Point << 6 | (Byte & 0x3f);
  }
  const uint32_t Least = Length == 4 ? 0x10000 : Length == 3 ? 0x800 : 0x80;
  const bool IsSurrogate = Point >= 0xd800 && Point <= 0xdfff;
  return Point >= Least && Point <= 0x10ffff && !IsSurrogate ? Length : 0;
}

} // namespace

void JsonLines::open(int Descriptor, void (*AfterWrite)()) {
  File = Descriptor;
  OnWrite = AfterWrite;
  Error = 0;
  Used = 0;
  NumLines = 0;
}

void JsonLines::flush() {
  if (!Error)
    Error = writeAll(File, Buffer, Used);
  BytesEver += Error ? 0 : Used;
  Used = 0;
  if (OnWrite)
    OnWrite();
}

int JsonLines::finish() {
  flush();
  return Error;
}

JsonLines &JsonLines::begin(Text Key, Text Value) {
  return raw("{\"").raw(Key).raw("\":").string(Value);
}

JsonLines &JsonLines::field(Text Key, Text Value) {
  return key(Key).string(Value);
}

JsonLines &JsonLines::key(Text Key) { return raw(",\"").raw(Key).raw("\":"); }

void JsonLines::end() {
  raw("}\n");
  ++NumLines;
}

[[gnu::noinline]] JsonLines &JsonLines::raw(Text Bytes) {
  for (const char Byte : Bytes)
    raw(Byte);
  return *this;
}

JsonLines &JsonLines::number(int64_t Value) {
  constexpr size_t Longest = 20;
  if (Used + Longest > sizeof Buffer)
    flush();
  char *Next = Buffer + Used;
  auto Rest = static_cast<uint64_t>(Value);
  if (Value < 0) {
    *Next++ = '-';
    Rest = -Rest;
  }
  for (uint64_t Left = Rest; Left >= 10; Left /= 10)
    ++Next;
  Used = Next + 1 - Buffer;
  do
    *Next-- = static_cast<char>('0' + Rest % 10);
  while (Rest /= 10);
  return *this;
}

JsonLines &JsonLines::string(Text Bytes) {
  raw('"');
  while (Bytes.Size) {
    const auto Byte = static_cast<unsigned char>(Bytes.Bytes[0]);
    const size_t Length = characterLength(Bytes);
    if (!Length || Byte < ' ' || Byte == 127)
      raw(Length ? "\\u00" : "\\\\x")
          .raw(hexDigit(Byte >> 4))
          .raw(hexDigit(Byte));
    else if (Byte == '"' || Byte == '\\')
      raw('\\').raw(Bytes.Bytes[0]);
    else
      raw(Bytes.first(Length));
    Bytes = Bytes.from(max<size_t>(Length, 1));
  }
  return raw('"');
}

} // namespace dwell
