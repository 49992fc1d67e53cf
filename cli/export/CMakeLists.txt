add_library(dwell-export STATIC
  Callgrind.cpp Csv.cpp DistinctNames.cpp Folded.cpp Gzip.cpp Pprof.cpp
  Speedscope.cpp Stacks.cpp)
target_link_libraries(dwell-export PUBLIC dwell-core)
