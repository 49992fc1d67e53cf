# The plugin links no LLVM library, because the compiler that loads it has them.
file(GLOB PassSources CONFIGURE_DEPENDS */*.cpp)
add_library(dwell-pass MODULE ${PassSources})
dwell_compile_in_batches(dwell-pass)
target_include_directories(dwell-pass PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-pass PRIVATE dwell-common dwell-llvm-headers)
# The plugin spends its time inside LLVM, so -O1 runs as fast and builds sooner.
target_compile_options(dwell-pass PRIVATE -fno-rtti -fno-exceptions -O1)
target_compile_definitions(dwell-pass PRIVATE LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING)
set_source_files_properties(plugin/Plugin.cpp PROPERTIES
  COMPILE_DEFINITIONS "DWELL_VERSION=\"${PROJECT_VERSION}\"")
# Lazy binding lets plugin/HostVersion.cpp run in a compiler of another version,
# which lacks some of the functions that the plugin calls.
target_link_options(dwell-pass PRIVATE LINKER:-z,lazy LINKER:-z,nodelete)
set_target_properties(dwell-pass PROPERTIES
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY "${DWELL_LIB_DIR}")
