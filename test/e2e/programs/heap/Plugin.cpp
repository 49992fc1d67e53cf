// The library of Host.c. It returns null unless a new that fails throws.

#include <cstdint>
#include <cstdlib>
#include <new>

char *volatile Kept;
volatile size_t TooMuch = SIZE_MAX / 4;

__attribute__((noinline)) bool throws() {
  try {
    Kept = new char[TooMuch];
    return false;
  } catch (const std::bad_alloc &) {
    return true;
  }
}

extern "C" void *plug() {
  delete[] (Kept = new char[5]);
  Kept = new char[30];
  void *volatile Result = throws() ? malloc(200) : nullptr;
  return Result;
}
