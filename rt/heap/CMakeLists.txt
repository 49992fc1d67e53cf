# The heap recorder. It shares no code or state with the runtime, and is built
# with the same flags because dwell's thread calls it too.

add_library(dwell-heap-recorder OBJECT Accounts.cpp Lanes.cpp Recorder.cpp Zeroes.cpp)
add_library(dwell-heap-interposed OBJECT
  InterposedMalloc.cpp InterposedNew.cpp StandardNew.cpp)
set(Recorder $<TARGET_OBJECTS:dwell-heap-recorder>)
add_library(dwell-heap STATIC ${Recorder} $<TARGET_OBJECTS:dwell-heap-interposed>)
add_library(dwell-heap-shared SHARED ${Recorder} $<TARGET_OBJECTS:dwell-heap-interposed>)
# A static program's archive defines no malloc, or the link would take that one.
add_library(dwell-heap-static STATIC ${Recorder} WrappedMalloc.cpp WrappedNew.cpp)

foreach(Target dwell-heap-recorder dwell-heap-interposed dwell-heap-static)
  target_include_directories(${Target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${Target} PRIVATE ${RuntimeFlags} ${Protection} -fno-plt)
  set_target_properties(${Target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    INTERPROCEDURAL_OPTIMIZATION OFF
    CXX_VISIBILITY_PRESET hidden)
endforeach()
set_target_properties(dwell-heap dwell-heap-static dwell-heap-shared PROPERTIES
  LINKER_LANGUAGE C
  ARCHIVE_OUTPUT_DIRECTORY "${DWELL_LIB_DIR}"
  LIBRARY_OUTPUT_DIRECTORY "${DWELL_LIB_DIR}")
set_target_properties(dwell-heap-shared PROPERTIES OUTPUT_NAME dwell-heap)
target_link_libraries(dwell-heap-shared PRIVATE ${CMAKE_DL_LIBS})
target_link_options(dwell-heap-shared PRIVATE
  LINKER:-z,nodelete LINKER:-z,now LINKER:-z,defs LINKER:--as-needed)
