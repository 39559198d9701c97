#include "tests/fuzz/records/harness.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bibgraph::records;
  return fuzz::read_as(Format::iso2709, fuzz::as_text(data, size));
}
