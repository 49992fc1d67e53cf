if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(Machine aarch64)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(Machine x86_64)
else()
  message(FATAL_ERROR "dwell's runtime supports x86-64 and AArch64, not ${CMAKE_SYSTEM_PROCESSOR}")
endif()

add_library(dwell-runtime OBJECT
  support/Clock.cpp
  support/Filters.cpp
  support/Kernel.cpp
  support/Memory.cpp
  support/Text.cpp
  support/${Machine}.S
  base/Identity.cpp
  base/Names.cpp
  base/Settings.cpp
  base/Warnings.cpp
  tree/CallTree.cpp
  tree/SampleTable.cpp
  tree/SiteLists.cpp
  tree/Sites.cpp
  tree/WindowPool.cpp
  tree/WindowSpace.cpp
  tree/WindowTable.cpp
  phases/Phases.cpp
  phases/Spread.cpp
  latency/OpenCalls.cpp
  latency/SlowCalls.cpp
  latency/Story.cpp
  latency/Timeline.cpp
  threads/ClockSwitch.cpp
  threads/Lifetime.cpp
  threads/Locals.cpp
  threads/LockBlame.cpp
  threads/OwnWindow.cpp
  threads/ProfileLock.cpp
  threads/Registry.cpp
  threads/Scopes.cpp
  threads/SignalStack.cpp
  threads/SlowPaths.cpp
  threads/ThreadClock.cpp
  threads/TimedCalls.cpp
  threads/Usage.cpp
  threads/WaitMeter.cpp
  sampling/CodeOwners.cpp
  sampling/CrashGuard.cpp
  sampling/HelperSleep.cpp
  sampling/HelperThread.cpp
  sampling/HiddenThread.cpp
  sampling/Libpsx.cpp
  sampling/Modules.cpp
  sampling/Rights.cpp
  sampling/SampleSignal.cpp
  sampling/Sampler.cpp
  sampling/TaskLimits.cpp
  sampling/Ticker.cpp
  sampling/UnseenFilters.cpp
  collect/EndedThreads.cpp
  collect/Measured.cpp
  collect/Pause.cpp
  collect/Snapshot.cpp
  dump/DumpFile.cpp
  dump/DumpPath.cpp
  dump/DumpStream.cpp
  dump/DumpWriter.cpp
  dump/JsonLines.cpp
  dump/LatencyWriter.cpp
  dump/Recorders.cpp
  dump/RootChange.cpp
  dump/StreamTurn.cpp
  process/Calibration.cpp
  process/FatalSignals.cpp
  process/ForkHistory.cpp
  process/HeapLink.cpp
  process/HostCalls.cpp
  process/Process.cpp
  process/Restrictions.cpp
  process/ThreadEvents.cpp
  process/UnprofiledEndings.cpp
  entry/CallSites.cpp
  entry/Copies.cpp
  entry/EntryPoints.cpp
  entry/Exports.cpp
  entry/${Machine}.S)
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
list(FILTER ColdSources INCLUDE REGEX "^(base|sampling|dump|process)/")
list(FILTER ColdSources EXCLUDE REGEX "Names|JsonLines|DumpStream|DumpWriter|Calibration|HeapLink")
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

add_subdirectory(heap)

configure_file(include/dwell.h "${DWELL_INCLUDE_DIR}/dwell.h" COPYONLY)
