#include "mapping/records/marc/fixed_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "vocab/languages.hpp"
#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

constexpr std::size_t field_006_size = 18;
constexpr std::size_t second_date_008 = 11;
constexpr std::size_t place_008 = 15;
constexpr std::size_t material_008 = 18;

constexpr bool stands_for_blank(char c) {
  return c == '#' || c == '^' || c == '\\';
}

constexpr bool is_odd_in_leader(char c) {
  return stands_for_blank(c) || c == '-' || c == '*' || c < ' ' || c > '~';
}

/// Puts the parts of a leader of the wrong length back, by the "22" at 10 and the "45" at 20.
std::string realign_leader(std::string_view text) {
  std::string leader(book_leader);
  const std::size_t status = text.substr(0, 8).find_first_not_of("0123456789 ");
  text.remove_prefix(status == std::string_view::npos ? std::min(leader_status, text.size()) : status);
  const std::size_t counts = text.substr(0, 8).find("22");
  const std::string_view codes = text.substr(0, std::min<std::size_t>(counts, 5));
  codes.substr(0, 3).copy(&leader[leader_status], 3);
  leader[leader_encoding] = codes.size() > 3 && codes.back() == 'a' ? 'a' : ' ';
  if (counts == std::string_view::npos) {
    return leader;
  }
  text.remove_prefix(counts + 2);
  text.remove_prefix(vocab::all_digits(text.substr(0, 5)) ? std::min<std::size_t>(text.size(), 5) : 0);
  const std::string_view forms = text.substr(0, text.rfind("45"));
  leader.replace(leader_forms, 3, fmt::format("{:3}", forms.substr(0, 3)));
  return leader;
}

/// Where a language code stands among the last five characters of a short 008, at `from` or later; or npos.
std::size_t find_closing_language(std::string_view text, std::size_t from) {
  for (const std::size_t distance : {5, 4, 3}) {
    const std::size_t at = text.size() - distance;
    if (text.size() > from + distance && !vocab::is_lower(text[at - 1]) &&
        vocab::language_by_marc_code(text.substr(at, 3)) != nullptr) {
      return at;
    }
  }
  return std::string_view::npos;
}

/// Copies the dates and the place of an 008 that may have lost blanks, and returns how much of it they took.
std::size_t restore_dates_and_place(std::string_view text, std::string& mended) {
  const std::size_t certain = std::min({text.find(' '), text.size(), material_008});
  text.copy(mended.data(), certain);
  if (certain == material_008 - 1) {
    mended[certain] = ' ';
  }
  if (certain != second_date_008) {
    return certain;
  }
  mended.replace(second_date_008, 4, "    ");
  const std::size_t place = std::min(text.find_first_not_of(' ', certain), text.size());
  const std::string_view code = text.substr(place, 3);
  // The last letters of the field are the language, not the place.
  const bool is_code = place + 5 < text.size() && vocab::is_lower(code[0]) && vocab::is_lower(code[1]);
  if (!is_code) {
    return certain;
  }
  mended.replace(place_008, 3, code);
  return place + 2;
}

/// Removes the blanks that an editor or a pretty-printer has put around the codes.
std::string_view without_layout(std::string_view tag, std::string_view text) {
  const std::string_view codes = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  if (tag != "008") {
    const bool is_indented = text.ends_with(' ') && !codes.empty() && vocab::is_lower(codes.front());
    return is_indented ? codes : text;
  }
  if (text.size() > field_008_size && vocab::all_digits(codes.substr(0, 6))) {
    text = codes;
  }
  return text.find_first_not_of(' ', field_008_size) == std::string_view::npos
             ? text.substr(0, field_008_size)
             : text;
}

std::string_view mend_short_008(std::string_view text, RecordBuilder& builder) {
  const bool has_language_in_place =
      text.size() >= field_008_language + 3 &&
      vocab::language_by_marc_code(text.substr(field_008_language, 3)) != nullptr;
  if (has_language_in_place) {
    return text;
  }
  std::string mended(field_008_size, '|');
  const bool starts_in_place = text.size() < 7 || !vocab::is_digit(text[6]);
  const bool has_date_entered = text.find_first_not_of("0123456789|") >= 6 || text.starts_with("      ");
  const std::size_t used = starts_in_place && has_date_entered ? restore_dates_and_place(text, mended) : 0;
  const std::size_t language = find_closing_language(text, used);
  const bool lost_blanks = vocab::contains(vocab::trim(text), ' ') && !vocab::contains(text, "  ");
  if (language == std::string_view::npos && !lost_blanks && has_date_entered) {
    if (text.size() < field_008_language) {
      builder.warn("008", fmt::format("the field has {} characters, not 40", text.size()));
    }
    return text;
  }
  if (language != std::string_view::npos) {
    text.substr(language).copy(&mended[field_008_language], field_008_size - field_008_language);
  }
  builder.warn(
      "008",
      fmt::format("the field has {} characters, not 40; codes whose position is uncertain were left out",
                  text.size()));
  return builder.keep(mended);
}

}  // namespace

std::string_view mend_leader(std::string_view leader, bool deleted, RecordBuilder& builder) {
  if (leader.size() == leader_size && !deleted &&
      std::none_of(leader.begin(), leader.end(), is_odd_in_leader)) {
    return leader;
  }
  std::string mended;
  if (leader.size() != leader_size && vocab::trim(leader).size() >= leader_size) {
    leader = vocab::trim(leader);
  }
  const bool is_unicode = vocab::is_valid_utf8(leader);
  for (std::string_view rest = leader.empty() ? book_leader : leader; !rest.empty();) {
    std::string_view after = rest.substr(1);
    if (is_unicode) {
      after = rest;
      vocab::take_code_point(after);
    }
    mended += is_odd_in_leader(rest.front()) ? ' ' : rest.front();
    rest = after;
  }
  if (mended.size() != leader_size) {
    builder.warn("LDR", fmt::format("the leader has {} characters, not 24", mended.size()));
    mended = realign_leader(mended);
  }
  if (deleted) {
    mended[leader_status] = 'd';
  }
  return builder.keep(mended);
}

std::string_view mend_coded_field(const Field& field, bool is_bibliographic, RecordBuilder& builder) {
  std::string_view text = field.value;
  if (std::any_of(text.begin(), text.end(), stands_for_blank)) {
    std::string blanked(text);
    std::replace_if(blanked.begin(), blanked.end(), stands_for_blank, ' ');
    text = builder.keep(blanked);
  }
  if (!is_bibliographic || (field.tag == "008" && text.size() == field_008_size && vocab::is_ascii(text))) {
    return text;
  }
  if (!vocab::is_ascii(text)) {
    std::string ascii;
    while (!text.empty()) {
      const char32_t code_point = vocab::take_code_point(text);
      ascii += code_point < 0x80 ? static_cast<char>(code_point) : '|';
    }
    builder.warn(field.tag, "characters that are not ASCII were read as the fill character");
    text = builder.keep(ascii);
  }
  text = without_layout(field.tag, text);
  if (field.tag == "008" && text.size() < field_008_size) {
    return mend_short_008(text, builder);
  }
  const bool lost_blanks = vocab::contains(vocab::trim(text), ' ') && !vocab::contains(text, "  ");
  if (field.tag == "006" && text.size() < field_006_size - 2 && lost_blanks) {
    builder.warn("006", "the field has lost its blanks; codes whose position is uncertain were left out");
    return text.substr(0, text.find(' '));
  }
  return text;
}

}  // namespace bibgraph::records
