#include "mapping/records/text/marc8.hpp"

#include <algorithm>
#include <utility>

#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

constexpr char marc8_escape = '\x1B';
constexpr char basic_latin = 'B';
constexpr char extended_latin = 'E';
constexpr char east_asian = '1';
constexpr std::size_t east_asian_width = 3;

/// The character sets in force, each named by the last character of its escape sequence.
struct WorkingSets {
  char low = basic_latin;
  char high = extended_latin;

  /// Applies the escape sequence at the start of `bytes` and returns its length: 0 if it is not one.
  std::size_t designate(std::string_view bytes) {
    if (bytes.size() >= 2 && vocab::contains("gbps", bytes[1])) {
      low = bytes[1] == 's' ? basic_latin : bytes[1];
      return 2;
    }
    const std::size_t last = bytes.substr(0, 5).find_first_not_of("$(,)-!", 1);
    if (last == 1 || last == std::string_view::npos || !vocab::contains("1234BENQSbgp", bytes[last])) {
      return 0;
    }
    const bool is_high = bytes.substr(0, last).find_first_of(")-") != std::string_view::npos;
    (is_high ? high : low) = bytes[last];
    return last + 1;
  }
};

/// Punctuation that Innovative's systems add to the East Asian set, by look_up()'s key.
constexpr std::pair<std::uint32_t, char32_t> vendor_characters[] = {
    {0x3121203D, U'…'}, {0x31212040, U'“'}, {0x317F2014, U'—'},
    {0x317F2019, U'’'}, {0x317F2020, U'”'}, {0x317F2122, U'™'},
};

}  // namespace

Marc8Decoder::Marc8Decoder() {
  for (const auto& [key, code_point] : vendor_characters) {
    known_[key] = {code_point, false};
  }
}

Marc8Decoder::Character Marc8Decoder::look_up(char set, std::string_view bytes) {
  std::uint32_t key = static_cast<unsigned char>(set);
  for (const unsigned char byte : bytes) {
    key = (key << 8U) | byte;
  }
  if (const auto found = known_.find(key); found != known_.end()) {
    return found->second;
  }
  if (set == extended_latin && (bytes == "\xEC" || bytes == "\xFB")) {
    return {0, true};
  }
  // A diacritic comes out after the letter that follows it, and any other character before.
  std::string question{marc8_escape, set == east_asian ? '$' : '(', set};
  for (const char byte : bytes) {
    question += set == extended_latin ? byte : static_cast<char>(byte & 0x7F);
  }
  question += "\x1B(Bx";
  std::string answer;
  const bool converted = yaz_.append(answer, question);
  Character character{U'\uFFFD', false};
  if (converted && answer.size() > 1) {
    character.combining = answer.back() != 'x';
    std::string_view text = std::string_view(answer).substr(character.combining ? 1 : 0);
    character.code_point = vocab::take_code_point(text);
    known_.emplace(key, character);
  }
  return character;
}

bool Marc8Decoder::append(std::string& out, std::string_view bytes) {
  WorkingSets sets;
  std::string diacritics;
  bool whole = true;
  while (!bytes.empty()) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    Character character{byte, false};
    std::size_t size = 1;
    if (byte == marc8_escape) {
      size = sets.designate(bytes);
      if (size > 0) {
        bytes.remove_prefix(size);
        continue;
      }
      character.code_point = U'\uFFFD';
      size = 1;
    } else if (byte >= 0x80 && byte < 0xA0) {
      character = look_up(extended_latin, bytes.substr(0, 1));
    } else if (const char set = byte < 0x80 ? sets.low : sets.high; byte > ' ' && set != basic_latin) {
      size = set == east_asian ? std::min(east_asian_width, bytes.size()) : 1;
      const char high_byte = static_cast<char>(byte | 0x80U);
      character =
          look_up(set, set == extended_latin ? std::string_view(&high_byte, 1) : bytes.substr(0, size));
    } else {
      character.code_point = byte & 0x7FU;
    }
    bytes.remove_prefix(size);
    whole = whole && character.code_point != U'\uFFFD';
    if (!character.combining) {
      vocab::append_utf8(out, character.code_point);
      out += diacritics;
      diacritics.clear();
    } else if (character.code_point != 0) {
      vocab::append_utf8(diacritics, character.code_point);
    }
  }
  out += diacritics;
  return whole;
}

}  // namespace bibgraph::records
