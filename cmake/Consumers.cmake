# The files through which other builds and shells use dwell. They are written
# into the build tree, so that it can be used like an installed prefix.

set(Here "${CMAKE_CURRENT_LIST_DIR}")

# find_package
include(CMakePackageConfigHelpers)
set(PackageDir "${DWELL_LIB_DIR}/cmake/dwell")
configure_file("${Here}/dwellConfig.cmake.in" "${PackageDir}/dwellConfig.cmake" @ONLY)
configure_file("${Here}/dwellInstrument.cmake" "${PackageDir}/" COPYONLY)
write_basic_package_version_file("${PackageDir}/dwellConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion)

# FetchContent and add_subdirectory: the same names as from find_package
add_library(dwell::static ALIAS dwell-static)
add_library(dwell::shared ALIAS dwell-shared)
add_library(dwell::signals ALIAS dwell-signals)
add_library(dwell::heap ALIAS dwell-heap)
add_library(dwell::heap-static ALIAS dwell-heap-static)
add_library(dwell::heap-wrappers ALIAS dwell-heap-wrappers)
add_library(dwell::pass ALIAS dwell-pass)
add_executable(dwell::dwell ALIAS dwell-cli)
foreach(Runtime dwell-static dwell-shared)
  target_include_directories(${Runtime} SYSTEM INTERFACE "${DWELL_INCLUDE_DIR}")
endforeach()
# Ninja compiles a target without waiting for the libraries that it depends on,
# but it does wait for a generated file.
set(Stamp "${PROJECT_BINARY_DIR}/plugin.stamp")
add_custom_command(OUTPUT "${Stamp}" DEPENDS dwell-pass
  COMMAND "${CMAKE_COMMAND}" -E touch "${Stamp}")
add_custom_target(dwell-pass-stamp DEPENDS "${Stamp}")
set_target_properties(dwell-pass PROPERTIES DWELL_STAMP "${Stamp}"
  DWELL_OPTIONS_DIR "${DWELL_LIB_DIR}/dwell"
  DWELL_LLVM_MAJOR ${LLVM_VERSION_MAJOR} DWELL_CLANG "${DWELL_CLANG}")
include("${Here}/dwellInstrument.cmake")

# pkg-config
function(dwell_add_pkg_config Package Libs)
  configure_file("${Here}/dwell.pc.in" "${DWELL_LIB_DIR}/pkgconfig/${Package}.pc" @ONLY)
endfunction()
dwell_add_pkg_config(dwell [[${libdir}/libdwell.a]])
dwell_add_pkg_config(dwell-shared [[-L${libdir} -Wl,-rpath,${libdir} -ldwell]])

# man and bash look a command up by its own name.
foreach(Command dwell dwell-cc dwell-c++)
  configure_file(docs/dwell.1 "share/man/man1/${Command}.1" COPYONLY)
  configure_file(scripts/completion.bash
    "share/bash-completion/completions/${Command}" COPYONLY)
endforeach()
