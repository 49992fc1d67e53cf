# The dwell command. Its folders are layers, and a file may include only rt/abi,
# common, its own folder and the layers above it in this list:
#   model, support
#   dump
#   symbols
#   live, analysis
#   view, export, html
#   commands

file(GLOB CoreSources CONFIGURE_DEPENDS
  model/*.cpp support/*.cpp dump/*.cpp analysis/*.cpp view/*.cpp export/*.cpp)
add_library(dwell-core STATIC ${CoreSources})
dwell_compile_in_batches(dwell-core)
target_include_directories(dwell-core PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-core PUBLIC dwell-common dwell-llvm-support)
# libstdc++ 12's std::stable_sort uses a deprecated function, and clang reports
# that in its callers.
target_compile_options(dwell-core PUBLIC -Wno-deprecated-declarations)

add_subdirectory(html)
add_subdirectory(symbols)

file(GLOB CommandSources CONFIGURE_DEPENDS live/*.cpp commands/*.cpp)
add_library(dwell-commands STATIC ${CommandSources})
dwell_compile_in_batches(dwell-commands)
target_link_libraries(dwell-commands PUBLIC dwell-html PRIVATE dwell-symbols dwell-toolchain)
set_source_files_properties(commands/Commands.cpp PROPERTIES
  COMPILE_DEFINITIONS "DWELL_VERSION=\"${PROJECT_VERSION}\"")

add_executable(dwell-cli Main.cpp)
target_link_libraries(dwell-cli PRIVATE dwell-commands)
add_dependencies(dwell-cli dwell-disassembler)
set_target_properties(dwell-cli PROPERTIES
  OUTPUT_NAME dwell RUNTIME_OUTPUT_DIRECTORY "$<1:${DWELL_BIN_DIR}>")
