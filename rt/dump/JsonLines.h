// Writes JSON Lines to a descriptor, in a signal handler if need be.

#ifndef DWELL_RT_DUMP_JSONLINES_H
#define DWELL_RT_DUMP_JSONLINES_H

#include "rt/support/Text.h"

namespace dwell {

/// An object is too big for a stack. After the first error, output is dropped.
class JsonLines {
public:
  /// \p AfterWrite, unless null, is called after each write to the file.
  void open(int Descriptor, void (*AfterWrite)() = nullptr);
  /// Returns 0 or an errno value.
  int finish();
  uint64_t numLines() const { return NumLines; }
  uint64_t bytesEver() const { return BytesEver; }

  /// Starts a line, with its first field.
  JsonLines &begin(Text Key, Text Value);
  JsonLines &field(Text Key, Text Value);
  JsonLines &field(Text Key, int64_t Value) { return key(Key).number(Value); }
  JsonLines &field(Text Key, uint64_t Value) {
    return field(Key, static_cast<int64_t>(Value & INT64_MAX));
  }
  JsonLines &field(Text Key, int Value) { return field(Key, int64_t{Value}); }
  JsonLines &flag(Text Key) { return key(Key).raw("true"); }
  void end();

  JsonLines &key(Text Key);
  JsonLines &number(int64_t Value);
  JsonLines &string(Text Bytes);
  JsonLines &raw(Text Bytes);
  JsonLines &raw(char Byte) {
    if (Used == sizeof Buffer)
      flush();
    Buffer[Used++] = Byte;
    return *this;
  }

private:
  void flush();

  int File, Error;
  void (*OnWrite)();
  size_t Used;
  uint64_t NumLines, BytesEver;
  char Buffer[32 << 10];
};

} // namespace dwell

#endif
