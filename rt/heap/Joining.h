// To *join* an object is to lead its calls of known functions through the
// recorder, by rewriting the words through which it reaches them.

#ifndef DWELL_RT_HEAP_JOINING_H
#define DWELL_RT_HEAP_JOINING_H

#include "rt/support/LoadedObject.h"

namespace dwell::heap {

/// Which of the program's own calls the linker has sent to the recorder.
struct Wrapped {
  bool Malloc, Operators;
};

/// Joins the objects with which the process starts. Until it has been called,
/// joinObject does nothing.
void joinFirstObjects(Wrapped InProgram);

/// An object may be joined again.
void joinObject(const LoadedObject &Object);

} // namespace dwell::heap

#endif
