# dwell_instrument(<target>
#                  [EXTERNAL <glob>...] [SKIP <glob>...] [KEEP <glob>...]
#                  [LINES <glob>...] [TIMED <glob>...] [ONLY <glob>...]
#                  [LIST <file>...] [COUNT <level>]
#                  [WHOLE_LOOPS] [NO_DEFAULT_EXTERNALS] [KEEP_TAIL_CALLS]
#                  [FOR_PROGRAM] [HEAP])
#
# Profiles the C and C++ sources of <target> and links the runtime. It adds
# line tables and a build id, unless the project's own flags say otherwise. Each
# keyword stands for the wrappers' option of that name. An executable is
# always FOR_PROGRAM, and only an executable takes HEAP.
#
# Expects the targets that dwellConfig.cmake.in lists. dwell::pass
# says in its properties DWELL_LLVM_MAJOR and DWELL_CLANG which clang it is for,
# names in DWELL_STAMP a file that changes whenever the plugin does, and in
# DWELL_OPTIONS_DIR the folder of dwell's configuration files for clang.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Sets Result to the languages of Target's sources, or to all enabled ones if
# the sources' extensions do not tell.
function(_dwell_languages_of Target Result)
  get_property(Enabled GLOBAL PROPERTY ENABLED_LANGUAGES)
  list(FILTER Enabled INCLUDE REGEX "^(C|CXX)$")
  get_property(Extensions TARGET ${Target} PROPERTY SOURCES)
  list(TRANSFORM Extensions REPLACE "^.*\\." "")
  set(Used "")
  foreach(Lang IN LISTS Enabled)
    foreach(Extension IN LISTS CMAKE_${Lang}_SOURCE_FILE_EXTENSIONS)
      if(Extension IN_LIST Extensions)
        list(APPEND Used ${Lang})
      endif()
    endforeach()
  endforeach()
  if(NOT Used)
    set(Used ${Enabled})
  endif()
  set(${Result} ${Used} PARENT_SCOPE)
endfunction()

function(_dwell_check_compilers Target)
  get_target_property(Major dwell::pass DWELL_LLVM_MAJOR)
  get_target_property(Clang dwell::pass DWELL_CLANG)
  _dwell_languages_of(${Target} Languages)
  foreach(Lang IN LISTS Languages)
    set(Actual "${CMAKE_${Lang}_COMPILER_ID} ${CMAKE_${Lang}_COMPILER_VERSION}")
    if(NOT Actual MATCHES "^Clang ${Major}\\.")
      message(FATAL_ERROR "dwell_instrument(${Target}): this dwell needs clang "
        "${Major}, and the ${Lang} compiler is ${Actual}. Configure a fresh "
        "build folder with CC=${Clang} CXX=${Clang}++")
    endif()
  endforeach()
endfunction()

# Gives Target one argument for clang, after the words in Lead. It is
# escaped twice, for a generator expression and for SHELL's unquoting.
function(_dwell_add_argument Target Lead Argument)
  string(REGEX REPLACE "([\\\"])" "\\\\\\1" Argument "${Argument}")
  string(REPLACE ">" "$<ANGLE-R>" Argument "${Argument}")
  target_compile_options(${Target} PRIVATE
    "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:${Lead} \"${Argument}\">")
endfunction()

function(_dwell_add_option Target Option)
  _dwell_add_argument(${Target} "-Xclang -mllvm -Xclang" "-dwell-${Option}")
endfunction()

# A changed list file must change the command, which is all that a compiler
# cache sees of it.
function(_dwell_add_list Target File)
  get_filename_component(File "${File}" ABSOLUTE)
  if(NOT EXISTS "${File}")
    message(FATAL_ERROR "dwell_instrument(${Target}): there is no file ${File}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${File}")
  file(MD5 "${File}" Digest)
  _dwell_add_option(${Target} "list=${File}")
  _dwell_add_option(${Target} "stamp=${Digest}")
endfunction()

# A program gets the static runtime and a shared library the shared one. A
# static or object library leaves the choice to the target that links it.
function(_dwell_link_runtime Target)
  set(IsProgram "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
  set(Runtime "$<BUILD_INTERFACE:$<IF:${IsProgram},dwell::static,dwell::shared>>")
  # target_link_libraries would clash with a project's use of its older form.
  set_property(TARGET ${Target} APPEND PROPERTY LINK_LIBRARIES "${Runtime}")
  get_target_property(Type ${Target} TYPE)
  if(Type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set_property(TARGET ${Target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "${Runtime}")
  endif()
endfunction()

# CMake puts a target's options after CMAKE_C_FLAGS and its like, where they
# would override the project's -g or --build-id. clang puts the options of a
# configuration file before all others.
function(_dwell_add_line_tables_and_build_id Target)
  get_target_property(Folder dwell::pass DWELL_OPTIONS_DIR)
  _dwell_add_argument(${Target} --config "${Folder}/line-tables.cfg")

  get_target_property(Type ${Target} TYPE)
  set(Property LINK_OPTIONS)
  if(Type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set(Property INTERFACE_LINK_OPTIONS)
  endif()
  set(ClangLinks "$<OR:$<LINK_LANG_AND_ID:C,Clang>,$<LINK_LANG_AND_ID:CXX,Clang>>")
  set_property(TARGET ${Target} APPEND PROPERTY ${Property}
    "$<BUILD_INTERFACE:$<${ClangLinks}:SHELL:--config \"${Folder}/build-id.cfg\">>")
endfunction()

# Sets Result to the flags and libraries that the link of Target may be given,
# for any configuration.
function(_dwell_link_words_of Target Result)
  get_target_property(Folder ${Target} SOURCE_DIR)
  get_directory_property(Variables DIRECTORY "${Folder}" VARIABLES)
  list(FILTER Variables INCLUDE REGEX "^CMAKE_(C|CXX|EXE_LINKER)_FLAGS")
  get_property(Words TARGET ${Target} PROPERTY LINK_FLAGS)
  foreach(Variable IN LISTS Variables)
    get_directory_property(Flags DIRECTORY "${Folder}" DEFINITION ${Variable})
    list(APPEND Words "${Flags}")
  endforeach()

  get_property(Options TARGET ${Target} PROPERTY LINK_OPTIONS)
  get_property(Pending TARGET ${Target} PROPERTY LINK_LIBRARIES)
  list(APPEND Words ${Options})
  while(NOT "${Pending}" STREQUAL "")
    list(POP_FRONT Pending Item)
    string(REGEX REPLACE "^\\$<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2" Item "${Item}")
    if(TARGET "${Item}" AND NOT Item IN_LIST Words)
      get_property(Options TARGET ${Item} PROPERTY INTERFACE_LINK_OPTIONS)
      get_property(Libraries TARGET ${Item} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND Words ${Options})
      list(APPEND Pending ${Libraries})
    endif()
    list(APPEND Words "${Item}")
  endwhile()
  set(${Result} "${Words}" PARENT_SCOPE)
endfunction()

set(_dwell_static_flag "(^|[; :])--?static(-pie)?($|[; ])" CACHE INTERNAL "")

# A static program gets the words of Toolchain::runtimeFlags. The libraries that
# a dynamic one opens have fast probes only if it exports its runtime, but gold
# warns of an export that the project hides.
function(_dwell_finish_program Target List)
  _dwell_link_words_of(${Target} Words)
  if(Words MATCHES "${_dwell_static_flag}")
    set_property(TARGET ${Target} APPEND PROPERTY LINK_OPTIONS
      "LINKER:--undefined=dwellStaticSigaction")
    set_property(TARGET ${Target} APPEND PROPERTY LINK_LIBRARIES dwell::signals)
  elseif(NOT Words MATCHES "-(version-script|exclude-libs)")
    set_property(TARGET ${Target} APPEND PROPERTY LINK_OPTIONS
      "SHELL:-Xlinker \"--dynamic-list=${List}\"")
  endif()
endfunction()

# These are the words of Toolchain::heapFlags and Toolchain::heapWrappers.
function(_dwell_link_heap Target Folder)
  _dwell_link_words_of(${Target} Words)
  _dwell_languages_of(${Target} Languages)
  set(Wraps heap-malloc.rsp)
  if("CXX" IN_LIST Languages AND NOT Words MATCHES "-nostdlib|-nodefaultlibs")
    list(APPEND Wraps heap-new.rsp)
  endif()
  set(Files heap-dynamic.rsp)
  set(Libraries dwell::heap ${CMAKE_DL_LIBS})
  if(Words MATCHES "${_dwell_static_flag}")
    set(Files heap-static.rsp)
    set(Libraries dwell::heap-static)
  elseif(Words MATCHES "-fsanitize=[^; ]*(address|leak|memory|thread)")
    # A sanitizer's reports would lose the callers of a wrapped function.
    set(Wraps "")
  else()
    set_property(TARGET ${Target} APPEND PROPERTY LINK_OPTIONS
      "$<TARGET_FILE:dwell::heap-wrappers>")
  endif()
  foreach(File IN LISTS Files Wraps)
    set_property(TARGET ${Target} APPEND PROPERTY LINK_OPTIONS
      "--for-linker=@${Folder}/${File}")
  endforeach()
  set_property(TARGET ${Target} APPEND PROPERTY LINK_LIBRARIES ${Libraries})
endfunction()

function(dwell_instrument Target)
  set(Switches WHOLE_LOOPS NO_DEFAULT_EXTERNALS KEEP_TAIL_CALLS FOR_PROGRAM)
  set(Rules EXTERNAL SKIP KEEP LINES TIMED ONLY)
  cmake_parse_arguments(PARSE_ARGV 1 Arg "${Switches};HEAP" COUNT "${Rules};LIST")
  if(NOT TARGET ${Target})
    message(FATAL_ERROR "dwell_instrument: there is no target ${Target}")
  elseif(DEFINED Arg_UNPARSED_ARGUMENTS)
    list(GET Arg_UNPARSED_ARGUMENTS 0 Word)
    string(REPLACE ";" " " Known "${Rules};LIST;COUNT;${Switches};HEAP")
    message(FATAL_ERROR "dwell_instrument(${Target}): ${Word} is none of ${Known}")
  endif()
  _dwell_check_compilers(${Target})
  get_target_property(Type ${Target} TYPE)
  if(Type STREQUAL "EXECUTABLE")
    set(Arg_FOR_PROGRAM ON)
  elseif(Arg_HEAP)
    message(FATAL_ERROR "dwell_instrument(${Target}): HEAP belongs to the "
      "executable, and then covers all of its libraries")
  endif()

  # ccache watches the file of -fplugin; the build tool watches the stamp.
  set(Plugin "$<TARGET_FILE:dwell::pass>")
  target_compile_options(${Target} PRIVATE
    "$<$<COMPILE_LANGUAGE:C,CXX>:-fplugin=${Plugin};-fpass-plugin=${Plugin}>"
    "$<$<COMPILE_LANGUAGE:C,CXX>:-Rpass=dwell>")
  get_target_property(Stamp dwell::pass DWELL_STAMP)
  _dwell_add_argument(${Target} -Xclang "-fdepfile-entry=${Stamp}")
  if(TARGET dwell-pass-stamp)
    add_dependencies(${Target} dwell-pass-stamp)
  endif()

  foreach(Keyword IN LISTS Rules Switches)
    string(TOLOWER ${Keyword} Name)
    string(REPLACE "_" "-" Name ${Name})
    if(Keyword IN_LIST Rules)
      foreach(Glob IN LISTS Arg_${Keyword})
        _dwell_add_option(${Target} "${Name}=${Glob}")
      endforeach()
    elseif(Arg_${Keyword})
      _dwell_add_option(${Target} ${Name})
    endif()
  endforeach()
  if(DEFINED Arg_COUNT)
    _dwell_add_option(${Target} "count=${Arg_COUNT}")
  endif()
  foreach(File IN LISTS Arg_LIST)
    _dwell_add_list(${Target} "${File}")
  endforeach()
  _dwell_add_line_tables_and_build_id(${Target})
  _dwell_link_runtime(${Target})

  if(Type STREQUAL "EXECUTABLE")
    # The project may add link options until the end of its top folder.
    get_target_property(Folder dwell::pass DWELL_OPTIONS_DIR)
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
      CALL _dwell_finish_program [[${Target}]] [[${Folder}/exports.list]])")
    if(Arg_HEAP)
      cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
        CALL _dwell_link_heap [[${Target}]] [[${Folder}]])")
    endif()
  endif()
endfunction()

cmake_policy(POP)
