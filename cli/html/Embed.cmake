# Joins Template, Styles and Scripts into one page, and writes it to Output as
# the string that PageText.h declares. Run with `cmake -P`.

function(read_all Result)
  set(All "")
  foreach(File IN LISTS ARGN)
    file(READ "${File}" Text)
    string(APPEND All "\n${Text}")
  endforeach()
  set(${Result} "${All}" PARENT_SCOPE)
endfunction()

file(READ "${Template}" Page)
read_all(Style ${Styles})
read_all(Script ${Scripts})

# The modules become one, so their top-level names must differ.
string(REGEX REPLACE "\nimport {[^}]*} from \"[^\"]*\";" "" Script "${Script}")
string(REPLACE "\nexport " "\n" Script "${Script}")

string(REPLACE "<!-- STYLE -->" "<style>${Style}</style>" Page "${Page}")
string(REPLACE "<!-- SCRIPT -->" "<script type=\"module\">${Script}</script>" Page "${Page}")
file(WRITE "${Output}"
  "#include \"cli/html/PageText.h\"\n"
  "const char dwell::PageText[] = R\"page(${Page})page\";\n")
