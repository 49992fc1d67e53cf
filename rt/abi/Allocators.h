// The functions of the group @alloc. The pass makes them external, and the
// dwell command warns of the calls that it cannot see.

#ifndef DWELL_RT_ABI_ALLOCATORS_H
#define DWELL_RT_ABI_ALLOCATORS_H

#include <string_view>

namespace dwell::abi {

constexpr bool isAllocator(std::string_view Symbol) {
  constexpr std::string_view Names[] = {
      "malloc",         "calloc", "realloc",  "reallocarray",
      "free",           "valloc", "memalign", "aligned_alloc",
      "posix_memalign", "strdup", "strndup"};
  for (const std::string_view Name : Names)
    if (Symbol == Name)
      return true;
  // These start the symbols of every operator new and operator delete.
  const std::string_view Start = Symbol.substr(0, 4);
  return Start == "_Znw" || Start == "_Zna" || Start == "_Zdl" ||
         Start == "_Zda";
}

} // namespace dwell::abi

#endif
