#include "rt/support/Text.h"

namespace dwell {

bool Text::startsWith(Text Start) const {
  if (Size < Start.Size)
    return false;
  for (size_t I = 0; I < Start.Size; ++I)
    if (Bytes[I] != Start.Bytes[I])
      return false;
  return true;
}

Text Text::after(Text Key) const {
  for (size_t I = 0; I < Size; ++I)
    if (from(I).startsWith(Key))
      return from(I + Key.Size);
  return {};
}

size_t Text::throughLast(char Key) const {
  size_t Length = Size;
  while (Length && Bytes[Length - 1] != Key)
    --Length;
  return Length;
}

Text Text::trimmed() const {
  auto IsSpace = [](char C) { return C == ' ' || (C >= '\t' && C <= '\r'); };
  Text Rest = *this;
  while (Rest.Size && IsSpace(Rest.Bytes[0]))
    Rest = Rest.from(1);
  while (Rest.Size && IsSpace(Rest.Bytes[Rest.Size - 1]))
    --Rest.Size;
  return Rest;
}

uint64_t Text::takeNumber() {
  uint64_t Value = 0;
  for (; Size && *Bytes >= '0' && *Bytes <= '9'; *this = from(1))
    if (__builtin_mul_overflow(Value, 10, &Value) ||
        __builtin_add_overflow(Value, *Bytes - '0', &Value))
      Value = UINT64_MAX;
  return Value;
}

Text valueOfVariable(const char *const *Environment, Text Variable) {
  for (; Environment && *Environment; ++Environment) {
    const char *Entry = *Environment;
    size_t Same = 0;
    while (Same < Variable.Size && Entry[Same] == Variable.Bytes[Same])
      ++Same;
    if (Same == Variable.Size && Entry[Same] == '=')
      return Entry + Same + 1;
  }
  return {};
}

} // namespace dwell
