# Settings for a dwell that another project builds, as FetchContent does.
#
# That project's flags are meant for its own code. A plugin built with its
# sanitizers or its C++ library would not load into clang, and a runtime built
# for debugging would distort the profile.

foreach(Property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES
                 LINK_LIBRARIES LINK_OPTIONS)
  set_property(DIRECTORY PROPERTY ${Property} "")
endforeach()
foreach(Flags C_FLAGS CXX_FLAGS EXE_LINKER_FLAGS MODULE_LINKER_FLAGS
              SHARED_LINKER_FLAGS)
  set(CMAKE_${Flags} "")
  foreach(Config IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${Config}" Config)
    set(CMAKE_${Flags}_${Config} "")
    set(CMAKE_${Config}_POSTFIX "")
  endforeach()
endforeach()
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
add_compile_options(-O2)
add_compile_definitions(NDEBUG)
