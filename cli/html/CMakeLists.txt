set(Page "${CMAKE_CURRENT_SOURCE_DIR}/page")
file(GLOB_RECURSE PageFiles CONFIGURE_DEPENDS "${Page}/*")
set(Embedded "${CMAKE_CURRENT_BINARY_DIR}/PageText.cpp")

add_custom_command(OUTPUT "${Embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DSource=${Page}" "-DOutput=${Embedded}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake"
  DEPENDS Embed.cmake ${PageFiles}
  COMMENT "Embedding the pages of dwell html, diff and growth"
  VERBATIM)
set_source_files_properties("${Embedded}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
add_library(dwell-html STATIC ${Sources} "${Embedded}")
dwell_compile_in_batches(dwell-html)
target_link_libraries(dwell-html PUBLIC dwell-core)
