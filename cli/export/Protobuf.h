// The two wire types of Protocol Buffers that pprof's format needs.

#ifndef DWELL_CLI_EXPORT_PROTOBUF_H
#define DWELL_CLI_EXPORT_PROTOBUF_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LEB128.h"

#include <string>

namespace dwell {

class ProtoMessage {
public:
  ProtoMessage &number(unsigned Field, uint64_t Value) {
    return element(Field << 3 | VarintType).element(Value);
  }

  ProtoMessage &text(unsigned Field, llvm::StringRef Text) {
    element(Field << 3 | SizedType).element(Text.size());
    Bytes.append(Text.data(), Text.size());
    return *this;
  }

  /// \p Inner is a message, or the elements of a packed list.
  ProtoMessage &nest(unsigned Field, const ProtoMessage &Inner) {
    return text(Field, Inner.Bytes);
  }

  ProtoMessage &element(uint64_t Value) {
    uint8_t Encoded[MaxVarintSize];
    const unsigned Size = llvm::encodeULEB128(Value, Encoded);
    Bytes.append(reinterpret_cast<const char *>(Encoded), Size);
    return *this;
  }

  llvm::StringRef bytes() const { return Bytes; }

private:
  static constexpr unsigned VarintType = 0;
  static constexpr unsigned SizedType = 2;
  static constexpr unsigned MaxVarintSize = 10;

  std::string Bytes;
};

} // namespace dwell

#endif
