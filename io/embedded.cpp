#include "io/embedded.hpp"

#include <string>

#include "io/error.hpp"

namespace bibgraph::io {

std::string_view embedded_file(std::span<const EmbeddedFile> files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) {
      return file.content;
    }
  }
  throw Error("this build has no embedded file " + std::string(name));
}

}  // namespace bibgraph::io
