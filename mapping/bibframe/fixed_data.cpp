#include "mapping/bibframe/fixed_data.hpp"

#include <algorithm>

#include "vocab/languages.hpp"
#include "vocab/text.hpp"

namespace bibgraph::bibframe {
namespace {

constexpr std::size_t entry_date_size = 6;
constexpr std::size_t material_position = 18;
constexpr std::size_t language_size = 3;

bool has_language_at(std::string_view text, std::size_t position) {
  return position + language_size <= text.size() &&
         vocab::language_by_marc_code(text.substr(position, language_size)) != nullptr;
}

// The language of an 008 whose positions have moved, known by what follows it: "... eng d".
std::string_view closing_language(std::string_view text) {
  constexpr std::size_t tail_size = language_size + 2;
  if (text.size() < material_position + tail_size) {
    return {};
  }
  const std::size_t start = text.size() - tail_size;
  const bool ends_well =
      vocab::contains(" |dorsx", text[start + language_size]) && vocab::contains(" |cdu", text.back());
  if (ends_well && has_language_at(text, start)) {
    return text.substr(start, language_size);
  }
  const std::string_view words = vocab::trim(text);
  if (words.size() <= material_position + language_size) {
    return {};
  }
  const std::size_t last = words.size() - language_size;
  return !vocab::is_alpha(words[last - 1]) && has_language_at(words, last) ? words.substr(last) : "";
}

// How many characters from the start are still where they belong.
std::size_t trusted_size(std::string_view text, bool has_moved) {
  if (!vocab::all_digits(text.substr(0, entry_date_size))) {
    return 0;
  }
  const bool folded = !vocab::contains(text, "  ");
  if (folded) {
    // A lone blank may stand for a run. The one that ends a country of two letters is itself in place.
    const std::size_t blank = text.find(' ');
    if (blank != std::string_view::npos) {
      return std::min(blank == material_position - 1 ? material_position : blank, material_position);
    }
  }
  return has_moved ? material_position : fixed_data_size;
}

}  // namespace

FixedData read_fixed_data(std::string_view text) {
  FixedData data;
  data.fill(fill_character);
  if (text.size() == fixed_data_size || has_language_at(text, language_position)) {
    text.copy(data.data(), data.size());
  } else {
    const std::string_view language = closing_language(text);
    text.copy(data.data(), trusted_size(text, !language.empty() || text.size() > fixed_data_size));
    language.copy(data.data() + language_position, language.size());
  }
  for (char& c : data) {
    if (static_cast<unsigned char>(c) >= 0x80) {
      c = fill_character;
    }
  }
  return data;
}

}  // namespace bibgraph::bibframe
