// A plugin for Opener.c. It returns how many of its calls reached Pool.cpp,
// directly or through the C++ library's other forms.

#include <new>

int PoolCalls;
void *volatile Held;

extern "C" int work() {
  constexpr std::align_val_t Wide{256};
  const int Before = PoolCalls;
  for (int I = 0; I < 2; ++I) {
    operator delete(Held = operator new(1), std::size_t{1});
    operator delete[](Held = operator new[](2));
    operator delete(Held = operator new(4, std::nothrow), std::nothrow);
    operator delete[](Held = operator new[](8, Wide), std::size_t{8}, Wide);
    Held = operator new(16, Wide);
  }
  return PoolCalls - Before;
}

/// The loader allocates when it binds the first calls.
int FirstResult = work();
