#include "mapping/linking/authorities.hpp"

namespace bibgraph::linking {

Authorities Authorities::open(std::span<const std::string> paths, const DumpReading& /*reading*/) {
  if (!paths.empty()) {
    throw io::Error(paths.front() + ": authority files cannot be read yet");
  }
  return {};
}

}  // namespace bibgraph::linking
