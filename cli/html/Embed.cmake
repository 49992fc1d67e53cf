# Makes each page of the files in the folder Source, and writes the pages to
# Output as the strings that PageText.h declares. Run with `cmake -P`.

cmake_policy(VERSION 3.16)

# Appends a module to Script, after the modules that it imports. The modules
# become one, so their top-level names must differ.
function(append_module Path)
  if(Path IN_LIST Appended)
    return()
  endif()
  list(APPEND Appended "${Path}")
  file(READ "${Path}" Text)
  set(Import "\nimport {[^}]*} from \"([^\"]*)\"")
  string(REGEX MATCHALL "${Import}" Imports "\n${Text}")
  get_filename_component(Folder "${Path}" DIRECTORY)
  foreach(Each IN LISTS Imports)
    string(REGEX REPLACE "${Import}" "\\1" Relative "${Each}")
    get_filename_component(Imported "${Relative}" ABSOLUTE BASE_DIR "${Folder}")
    append_module("${Imported}")
  endforeach()
  string(REGEX REPLACE "${Import};" "" Text "\n${Text}")
  string(REPLACE "\nexport " "\n" Text "${Text}")
  set(Script "${Script}${Text}" PARENT_SCOPE)
  set(Appended "${Appended}" PARENT_SCOPE)
endfunction()

function(write_page Name MainModule)
  append_module("${Source}/${MainModule}")
  string(REPLACE "<!-- SCRIPT -->" "<script type=\"module\">${Script}</script>" Page "${Template}")
  file(APPEND "${Output}" "const char dwell::${Name}[] = R\"page(${Page})page\";\n")
endfunction()

# A later file's rules override those of an earlier one.
foreach(Name IN ITEMS theme layout controls flame table spread growth)
  file(READ "${Source}/style/${Name}.css" Text)
  string(APPEND Style "\n${Text}")
endforeach()
file(READ "${Source}/page.html" Template)
string(REPLACE "<!-- STYLE -->" "<style>${Style}</style>" Template "${Template}")

file(WRITE "${Output}" "#include \"cli/html/PageText.h\"\n")
write_page(ProfilePageText profile/main.js)
write_page(DiffPageText diff/diff-main.js)
write_page(GrowthPageText growth/growth-main.js)
