# Install rules and packages. The folders are fixed, and not those of
# GNUInstallDirs, because the commands find the rest relative to themselves.

install(TARGETS ${DWELL_LIBRARIES} DESTINATION lib)
install(FILES "${DWELL_INCLUDE_DIR}/dwell.h" DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/dwell RENAME copyright)
if(DWELL_RUNTIME_ONLY)
  return()
endif()

install(TARGETS ${DWELL_PROGRAMS} DESTINATION bin)
install(PROGRAMS "${DWELL_BIN_DIR}/dwell-llvm-ar" "${DWELL_BIN_DIR}/dwell-llvm-ranlib"
  DESTINATION bin)
foreach(Folder lib/cmake lib/dwell lib/pkgconfig share)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${Folder}/" DESTINATION ${Folder})
endforeach()
install(FILES README.md DESTINATION share/doc/dwell OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/dwell PATTERN dwell.1 EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME
  "dwell-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The dwell project")
set(CPACK_PACKAGE_DESCRIPTION
  "A clang plugin adds probes to a program, a small runtime writes a dump, and
the dwell command shows where the time went.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "lld-${LLVM_VERSION_MAJOR}, llvm-${LLVM_VERSION_MAJOR}, clang-tools-${LLVM_VERSION_MAJOR}")
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build" "/node_modules/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
