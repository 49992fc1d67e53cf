# The dwell command. Each layer uses only those before it:
# support and model, reader, analysis, view, commands.

llvm_map_components_to_libnames(DWELL_LLVM_SUPPORT support demangle)

file(GLOB CoreSources CONFIGURE_DEPENDS
  support/*.cpp model/*.cpp reader/*.cpp analysis/*.cpp view/*.cpp)
add_library(dwell-core STATIC ${CoreSources} commands/Command.cpp)
target_include_directories(dwell-core PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-core PUBLIC dwell-llvm-headers ${DWELL_LLVM_SUPPORT})
