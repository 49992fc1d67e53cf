# Most of the time to compile a file goes to the headers of LLVM, GoogleTest and
# the C++ library. So a large target compiles its files in batches, each as one
# unit. A name that is local to a file must therefore be unique in its target.
#
# The runtime is never batched, because a link must be able to take some members
# of its archives and leave the rest.

option(DWELL_BATCHES "Compile many files as one, for a faster first build" ON)
set(CMAKE_UNITY_BUILD OFF)

# dwell_compile_in_batches(<target>...)
function(dwell_compile_in_batches)
  set_target_properties(${ARGN} PROPERTIES
    UNITY_BUILD ${DWELL_BATCHES}
    UNITY_BUILD_BATCH_SIZE 24
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()
