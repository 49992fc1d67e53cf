if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(Machine aarch64)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(Machine x86_64)
else()
  message(FATAL_ERROR "dwell's runtime supports x86-64 and AArch64, not ${CMAKE_SYSTEM_PROCESSOR}")
endif()

file(GLOB RuntimeSources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  */*.cpp */${Machine}.S)
list(FILTER RuntimeSources EXCLUDE REGEX "^(heap|loader)/")
add_library(dwell-runtime OBJECT ${RuntimeSources})
target_include_directories(dwell-runtime PRIVATE "${PROJECT_SOURCE_DIR}")
set_target_properties(dwell-runtime PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  INTERPROCEDURAL_OPTIMIZATION OFF
  CXX_VISIBILITY_PRESET hidden)

# The slow paths save only general registers, and the helper thread has no libc
# state. So whatever flags surround it, the runtime is built with no vector
# registers, no C++ library, and no calls that the compiler adds by itself.
set(RuntimeFlags
  -O2 -mgeneral-regs-only -nostdinc++ -fno-builtin -fno-exceptions -fno-rtti
  -fno-threadsafe-statics -fno-stack-protector -fno-sanitize=all -fno-lto
  -fno-strict-aliasing -ftls-model=initial-exec
  -fasynchronous-unwind-tables -U_FORTIFY_SOURCE)
if(Machine STREQUAL aarch64)
  list(APPEND RuntimeFlags -mno-outline-atomics)
  set(Protection -mbranch-protection=bti)
else()
  list(APPEND RuntimeFlags -mno-red-zone)
  set(Protection -fcf-protection=full)
endif()
# A program is marked as protected only if all of its objects are.
target_compile_options(dwell-runtime PRIVATE ${Protection})
target_compile_options(dwell-runtime PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${RuntimeFlags}>")

# A short process pays for each page of code that it runs, so all that is not run
# for each call or row is kept small.
get_target_property(ColdSources dwell-runtime SOURCES)
list(FILTER ColdSources INCLUDE REGEX "^(unwind|base|rights|sampling|dump|process)/")
list(FILTER ColdSources EXCLUDE REGEX "Names|JsonLines|DumpStream|DumpWriter|WorkWriter|Calibration|HeapLink|Unwinder|Reader")
set_source_files_properties(${ColdSources} PROPERTIES COMPILE_OPTIONS -Os)

add_library(dwell-static STATIC $<TARGET_OBJECTS:dwell-runtime>)
add_library(dwell-shared SHARED $<TARGET_OBJECTS:dwell-runtime>)
set_target_properties(dwell-static dwell-shared PROPERTIES
  OUTPUT_NAME dwell
  LINKER_LANGUAGE C
  ARCHIVE_OUTPUT_DIRECTORY "${DWELL_LIB_DIR}"
  LIBRARY_OUTPUT_DIRECTORY "${DWELL_LIB_DIR}")
# Lazy binding would run the loader's code on the helper thread and in probes.
target_link_options(dwell-shared PRIVATE
  LINKER:-z,nodelete LINKER:-z,now LINKER:-z,defs LINKER:--as-needed)

# A static program links this too.
add_library(dwell-signals STATIC entry/static/Definitions.S)
target_include_directories(dwell-signals PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(dwell-signals PRIVATE ${Protection})
set_target_properties(dwell-signals PROPERTIES
  LINKER_LANGUAGE C
  ARCHIVE_OUTPUT_DIRECTORY "${DWELL_LIB_DIR}")

# The library that dwell run preloads. It links no libc, so that any can load it.
add_library(dwell-loader SHARED loader/Loader.cpp support/Filters.cpp support/Kernel.cpp
  support/Memory.cpp support/Text.cpp support/ThreadStatus.cpp)
target_include_directories(dwell-loader PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(dwell-loader PRIVATE ${Protection} ${RuntimeFlags} -Os
  -ffunction-sections -fdata-sections)
target_link_libraries(dwell-loader PRIVATE ${CMAKE_DL_LIBS})
target_link_options(dwell-loader PRIVATE -nostdlib -fno-sanitize=all
  LINKER:--gc-sections LINKER:-z,now LINKER:-z,defs)
set_target_properties(dwell-loader PROPERTIES
  LINKER_LANGUAGE C
  INTERPROCEDURAL_OPTIMIZATION OFF
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "${DWELL_LIB_DIR}")
add_dependencies(dwell-shared dwell-loader)

add_subdirectory(heap)

configure_file(include/dwell.h "${DWELL_INCLUDE_DIR}/dwell.h" COPYONLY)
