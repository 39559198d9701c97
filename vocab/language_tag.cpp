#include "vocab/language_tag.hpp"

#include <algorithm>
#include <vector>

#include "vocab/text.hpp"

namespace bibgraph::vocab {

bool is_valid_language_tag(std::string_view tag) {
  const std::vector<std::string_view> parts = split(tag, '-');
  const auto made_of = [](std::string_view part, std::size_t least, std::size_t most, bool (*test)(char)) {
    return part.size() >= least && part.size() <= most && std::all_of(part.begin(), part.end(), test);
  };
  std::size_t at = 0;
  const auto take = [&](std::size_t least, std::size_t most, bool (*test)(char)) {
    const bool found = at < parts.size() && made_of(parts[at], least, most, test);
    at += found ? 1 : 0;
    return found;
  };
  const auto take_private_use = [&] {
    const bool marked = at + 1 < parts.size() && (parts[at] == "x" || parts[at] == "X");
    at += marked ? 1 : 0;
    while (marked && take(1, 8, is_alnum)) {
    }
    return marked;
  };
  if (take_private_use() || !take(2, 8, is_alpha)) {
    return at == parts.size();
  }
  while (parts[0].size() <= 3 && at <= 3 && take(3, 3, is_alpha)) {  // Extended language.
  }
  take(4, 4, is_alpha);         // Script.
  if (!take(2, 2, is_alpha)) {  // Region.
    take(3, 3, is_digit);
  }
  while (take(5, 8, is_alnum) ||
         (at < parts.size() && !parts[at].empty() && is_digit(parts[at][0]) && take(4, 4, is_alnum))) {
  }
  while (!take_private_use() && take(1, 1, is_alnum)) {  // Extensions.
    if (!take(2, 8, is_alnum)) {
      return false;
    }
    while (take(2, 8, is_alnum)) {
    }
  }
  return at == parts.size();
}

}  // namespace bibgraph::vocab
