#include "vocab/byte_scan.hpp"

#include <string>
#include <vector>

#include "tests/support/catch.hpp"

namespace bibgraph::vocab {

TEST_CASE("A byte is found at every place in a text of every length, and no other is made up") {
  const auto is_other = [](ByteVector c) { return c != 'a'; };
  for (std::size_t size = 1; size < 50; ++size) {
    // With no byte to spare, so that the address sanitizer sees a read past the end.
    std::vector<char> bytes(size, 'a');
    const std::string_view text(bytes.data(), size);
    CAPTURE(size);
    CHECK_FALSE(any_byte(text, is_other));
    CHECK(find_byte(text, is_other) == size);
    for (std::size_t place = 0; place < size; ++place) {
      CAPTURE(place);
      bytes[place] = '\xe9';
      CHECK(any_byte(text, is_other));
      CHECK(find_byte(text, is_other) == place);
      bytes[place] = 'a';
    }
  }
  CHECK_FALSE(any_byte("", is_other));
}

}  // namespace bibgraph::vocab
