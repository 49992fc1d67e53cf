# What the plugin and the dwell command share beside rt/abi. It links no LLVM
# library, because the plugin finds them in the compiler that loads it.
add_library(dwell-common STATIC
  names/Constructs.cpp
  names/Demangle.cpp
  names/Names.cpp
  names/PlainName.cpp
  names/ShortName.cpp
  names/Spellings.cpp)
dwell_compile_in_batches(dwell-common)
target_include_directories(dwell-common PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-common PRIVATE dwell-llvm-headers)
target_compile_options(dwell-common PRIVATE -fno-rtti -fno-exceptions)
target_compile_definitions(dwell-common PRIVATE LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING)
set_target_properties(dwell-common PROPERTIES
  POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
