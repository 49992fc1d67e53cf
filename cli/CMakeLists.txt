# The dwell command. Each layer uses only those before it: model and support,
# reader, analysis, view, commands.

file(GLOB CoreSources CONFIGURE_DEPENDS
  model/*.cpp support/*.cpp reader/*.cpp analysis/*.cpp view/*.cpp)
add_library(dwell-core STATIC ${CoreSources} commands/Command.cpp)
target_include_directories(dwell-core PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-core PUBLIC dwell-llvm-support)
# clang blames std::stable_sort's callers for a deprecation inside libstdc++ 12.
target_compile_options(dwell-core PUBLIC -Wno-deprecated-declarations)

file(GLOB CommandSources CONFIGURE_DEPENDS commands/*.cpp)
list(FILTER CommandSources EXCLUDE REGEX "/Command\\.cpp$")
add_library(dwell-commands STATIC ${CommandSources})
target_link_libraries(dwell-commands PUBLIC dwell-core PRIVATE dwell-toolchain)
set_source_files_properties(commands/Commands.cpp PROPERTIES
  COMPILE_DEFINITIONS "DWELL_VERSION=\"${PROJECT_VERSION}\"")

foreach(Part html export)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${Part}/CMakeLists.txt")
    add_subdirectory(${Part})
    target_link_libraries(dwell-commands PUBLIC dwell-${Part})
  endif()
endforeach()

add_executable(dwell-cli Main.cpp)
target_link_libraries(dwell-cli PRIVATE dwell-commands)
set_target_properties(dwell-cli PROPERTIES
  OUTPUT_NAME dwell RUNTIME_OUTPUT_DIRECTORY "$<1:${DWELL_BIN_DIR}>")
