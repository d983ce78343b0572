# Writes the framework's headers, from the folder HEADERS, into the source file OUTPUT.
file(GLOB_RECURSE names RELATIVE ${HEADERS} ${HEADERS}/*.?pp)
set(entries "")
foreach(name IN LISTS names)
  file(READ ${HEADERS}/${name} text)
  string(APPEND entries "{\"${name}\", R\"header(${text})header\"},\n")
endforeach()
file(WRITE ${OUTPUT} "// Generated from framework/include.
#include <map>
#include <string_view>
namespace backtrack::cli {
const std::map<std::string_view, std::string_view>& frameworkHeaders() {  // NOLINT
  static const std::map<std::string_view, std::string_view> headers{${entries}};
  return headers;
}
}
")
