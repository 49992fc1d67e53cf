// What the pass and the command take the digest of. It is the MD5 of a source
// file without its byte-order mark and with LF in place of CRLF, so that
// checkouts which differ in no more than that have one digest.

#ifndef DWELL_RT_ABI_SOURCEDIGEST_H
#define DWELL_RT_ABI_SOURCEDIGEST_H

#include <stddef.h>

namespace dwell::abi {

/// Both types are LLVM's, which the runtime's headers cannot include. Returns
/// lower-case hexadecimal.
template <class Md5, class StringRef> auto sourceDigest(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  Md5 Sum;
  for (size_t End; (End = Text.find("\r\n")) != StringRef::npos;
       Text = Text.drop_front(End + 1))
    Sum.update(Text.take_front(End));
  Sum.update(Text);
  typename Md5::MD5Result Result;
  Sum.final(Result);
  return Result.digest();
}

} // namespace dwell::abi

#endif
