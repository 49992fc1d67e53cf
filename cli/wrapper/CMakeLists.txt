add_library(dwell-toolchain STATIC Toolchain.cpp)
target_include_directories(dwell-toolchain PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(dwell-toolchain PRIVATE
  DWELL_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
target_link_libraries(dwell-toolchain PUBLIC dwell-llvm-support)

add_library(dwell-wrapper STATIC
  Clang.cpp HiddenInputs.cpp Link.cpp Request.cpp Target.cpp Wrapper.cpp)
dwell_compile_in_batches(dwell-wrapper)
target_link_libraries(dwell-wrapper PUBLIC dwell-toolchain)

function(dwell_add_wrapper Name Language)
  add_executable(${Name} Main.cpp)
  target_compile_definitions(${Name} PRIVATE DWELL_LANGUAGE=${Language})
  target_link_libraries(${Name} PRIVATE dwell-wrapper)
  set_target_properties(${Name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${DWELL_BIN_DIR}>")
endfunction()
dwell_add_wrapper(dwell-cc C)
dwell_add_wrapper(dwell-c++ Cxx)

# CMake looks for a compiler's tools beside it, under the same prefix.
add_executable(dwell-clang-scan-deps ScanDeps.cpp)
target_link_libraries(dwell-clang-scan-deps PRIVATE dwell-wrapper)
set_target_properties(dwell-clang-scan-deps PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "$<1:${DWELL_BIN_DIR}>")
add_dependencies(dwell-c++ dwell-clang-scan-deps)
foreach(Tool ar ranlib)
  configure_file(llvm-tool "${DWELL_BIN_DIR}/dwell-llvm-${Tool}" COPYONLY)
endforeach()

foreach(File exports.list exports.map line-tables.cfg build-id.cfg
             heap-dynamic.rsp heap-static.rsp heap-malloc.rsp heap-new.rsp)
  configure_file(${File} "${DWELL_LIB_DIR}/dwell/${File}" COPYONLY)
endforeach()
