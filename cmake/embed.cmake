# Run by bibgraph_embed: writes FILES into OUTPUT as C++ string literals.
string(REPLACE "|" ";" files "${FILES}")
set(entries "")
list(LENGTH files count)
foreach(path ${files})
  get_filename_component(file_name ${path} NAME)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "    {\"${file_name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <array>
#include \"io/embedded.hpp\"
namespace ${NAMESPACE} {
std::span<const bibgraph::io::EmbeddedFile> ${NAME}() {
  static constexpr std::array<bibgraph::io::EmbeddedFile, ${count}> files{{
${entries}  }};
  return files;
}
}
")
