#include "cli/export/Gzip.h"

#include "cli/support/Failure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

namespace dwell {

static void writeLittleEndian(uint32_t Word, raw_ostream &OS) {
  for (unsigned Shift = 0; Shift != 32; Shift += 8)
    OS << static_cast<char>(Word >> Shift);
}

Error writeGzip(StringRef Bytes, raw_ostream &OS) {
  if (!LLVM_ENABLE_ZLIB)
    return failure("cannot gzip: dwell was built with an LLVM without zlib");
#if LLVM_VERSION_MAJOR < 15
  SmallVector<char, 0> Stream;
  if (Error Failed = zlib::compress(Bytes, Stream))
    return Failed;
#else
  SmallVector<uint8_t, 0> Stream;
  compression::zlib::compress(arrayRefFromStringRef(Bytes), Stream);
#endif
  // gzip and zlib wrap the same deflate stream differently.
  constexpr size_t ZlibHeader = 2;
  constexpr size_t ZlibTrailer = 4;
  constexpr char GzipHeader[] = {0x1f, '\x8b', 8, 0, 0, 0, 0, 0, 0, 3};
  OS.write(GzipHeader, sizeof GzipHeader);
  OS.write(reinterpret_cast<const char *>(Stream.data()) + ZlibHeader,
           Stream.size() - ZlibHeader - ZlibTrailer);
  writeLittleEndian(crc32(arrayRefFromStringRef(Bytes)), OS);
  writeLittleEndian(static_cast<uint32_t>(Bytes.size()), OS);
  return Error::success();
}

} // namespace dwell
