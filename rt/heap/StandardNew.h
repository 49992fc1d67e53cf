// The operators new and delete as the C++ standard defines them.
//
// The recorder's operators may have none to pass a call to. That is so in a C
// program that opens a C++ library later, and in a program that is linked with
// -static-libstdc++ and the recorder.

#ifndef DWELL_RT_HEAP_STANDARDNEW_H
#define DWELL_RT_HEAP_STANDARDNEW_H

#include "rt/heap/Forwarding.h"

namespace dwell::heap {

/// These return the form that has \p Symbol.
AnyNew *standardNew(const char *Symbol);
AnyDelete *standardDelete(const char *Symbol);

} // namespace dwell::heap

#endif
