#pragma once

#include <span>
#include <string_view>

namespace bibgraph::io {

/// A file compiled into the program by CMake's bibgraph_embed. A NUL follows the content.
struct EmbeddedFile {
  std::string_view name;  ///< Without its folder.
  std::string_view content;
};

/// The content of the file called `name`; throws Error if there is none.
std::string_view embedded_file(std::span<const EmbeddedFile> files, std::string_view name);

}  // namespace bibgraph::io
