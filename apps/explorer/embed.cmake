# Makes one page of the explorer's files, and compiles it into the pictures library as the two
# strings that go before and after a recording. Included, this file adds the build step; run as a
# script, it is that step.

# A module comes after those that it imports.
set(explorer_modules dom recording words labels layout tree_view camera board graph_view reasons
    state_view panels export address main)

if(NOT CMAKE_SCRIPT_MODE_FILE)
  list(TRANSFORM explorer_modules APPEND .js OUTPUT_VARIABLE explorer_files)
  list(APPEND explorer_files index.html style.css embed.cmake)
  list(TRANSFORM explorer_files PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
  set(explorer_source ${CMAKE_CURRENT_BINARY_DIR}/explorer_page.cpp)
  add_custom_command(OUTPUT ${explorer_source}
                     COMMAND ${CMAKE_COMMAND} -DOUTPUT=${explorer_source} -P ${CMAKE_CURRENT_LIST_FILE}
                     DEPENDS ${explorer_files} COMMENT "Embedding the explorer page" VERBATIM)
  target_sources(backtrack_pictures PRIVATE ${explorer_source})
  return()
endif()

# A page that is opened from disk cannot import files, so the modules become one.
set(script "")
foreach(module IN LISTS explorer_modules)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${module}.js text)
  string(REGEX REPLACE "\nimport {[^}]*} from [^;]*;" "" text "${text}")
  string(APPEND script "${text}")
endforeach()
file(READ ${CMAKE_CURRENT_LIST_DIR}/style.css style)
file(READ ${CMAKE_CURRENT_LIST_DIR}/index.html page)

string(REPLACE [[<link rel="stylesheet" href="style.css">]] "<style>\n${style}</style>"
       page "${page}")
string(REPLACE [[<script type="module" src="main.js">]] "<script type=\"module\">\n${script}"
       page "${page}")
string(REPLACE "{{recording}}"
       ")page\";\nextern const std::string_view explorerClosing = R\"page(" page "${page}")
file(WRITE ${OUTPUT} "// Generated from apps/explorer.
#include <string_view>
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
namespace backtrack::pictures {
extern const std::string_view explorerOpening = R\"page(${page})page\";
}
")
