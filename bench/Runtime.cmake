# The functions whose probes are measured are compiled twice, by dwell-c++ and
# by its plain clang, into two namespaces.
set(ShapesSource "${CMAKE_CURRENT_LIST_DIR}/CallShapes.cpp")
set(ShapesFlags -std=c++20 -O2 -fPIE "-I${PROJECT_SOURCE_DIR}" -c "${ShapesSource}")
add_custom_command(OUTPUT ProbedShapes.o
  COMMAND dwell-c++ ${ShapesFlags} -DSHAPES=Probed --dwell-lines=*eightLines
    --dwell-timed=*timedLeaf -o ProbedShapes.o
  DEPENDS "${ShapesSource}" CallShapes.h dwell-c++ dwell-pass VERBATIM)
add_custom_command(OUTPUT PlainShapes.o
  COMMAND "${DWELL_CLANGXX}" ${ShapesFlags} -DSHAPES=Plain -DDWELL_DISABLE -o PlainShapes.o
  DEPENDS "${ShapesSource}" CallShapes.h VERBATIM)

add_executable(dwell-bench-runtime
  ApiBenchmark.cpp ProbeBenchmark.cpp UnwindBenchmark.cpp ProbedShapes.o PlainShapes.o)
target_include_directories(dwell-bench-runtime PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-bench-runtime PRIVATE dwell-static benchmark::benchmark_main)

add_library(dwell-bench-heap-cases OBJECT HeapBenchmark.cpp)
target_include_directories(dwell-bench-heap-cases PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-bench-heap-cases PUBLIC benchmark::benchmark_main)
foreach(Program dwell-bench-heap dwell-bench-no-heap)
  add_executable(${Program})
  target_link_libraries(${Program} PRIVATE dwell-bench-heap-cases dwell-static)
endforeach()
target_link_libraries(dwell-bench-heap PRIVATE dwell-heap ${CMAKE_DL_LIBS})
