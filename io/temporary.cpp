#include "io/temporary.hpp"

#include <cstdlib>
#include <string>

#include "io/error.hpp"
#include "io/file.hpp"

namespace bibgraph::io {

TemporaryFolder::TemporaryFolder() : TemporaryFolder(std::filesystem::temp_directory_path()) {}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::string pattern = (parent / "bibgraph-XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw_system_error("cannot make a temporary folder in " + parent.string());
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(std::string_view name, std::string_view content) const {
  std::filesystem::path path = path_ / name;
  File::create(path).write(content);
  return path;
}

}  // namespace bibgraph::io
