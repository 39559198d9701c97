#include "mapping/records/text/guess.hpp"

#include <algorithm>

#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

constexpr int strong_vote = 3;
constexpr std::size_t shortest_foreign_word = 4;

constexpr bool is_high_byte(char byte) {
  return static_cast<unsigned char>(byte) >= 0x80;
}

constexpr bool is_vowel(char letter) {
  return vocab::contains("aeiouy", vocab::to_lower(letter));
}

constexpr bool is_marc8_diacritic(unsigned char byte) {
  return (byte >= 0xE0 && byte <= 0xFB) || byte == 0xFE;
}

constexpr bool is_marc8_character(unsigned char byte) {
  return (byte >= 0xA1 && byte <= 0xC8 && byte != 0xAF && byte != 0xBB && byte != 0xBE && byte != 0xBF) ||
         byte == 0x88 || byte == 0x89 || byte == 0x8D || byte == 0x8E;
}

/// The letters that a MARC-8 diacritic stands on in real words and in romanisation.
constexpr std::string_view usual_bases(unsigned char diacritic) {
  switch (diacritic) {
    case 0xE2:  // acute
      return "aeiouycnszlrgk";
    case 0xE3:  // circumflex
      return "aeiouywcghjs";
    case 0xE4:  // tilde
      return "aeiouyn";
    case 0xE6:  // breve
      return "aeioug";
    case 0xE7:  // dot above
      return "ezincgmf";
    case 0xE9:  // caron
      return "cszrendtgljaiou";
    case 0xEA:  // ring
      return "au";
    case 0xEB:  // the halves of a ligature
      return "itzkdp";
    case 0xEC:
      return "auehso";
    case 0xED:  // high comma
      return "dltg";
    case 0xF0:  // cedilla
      return "cstgklnr";
    case 0xF2:  // dot below
      return "aeiouyhstdzrnmlkv";
    case 0xF6:  // underscore
      return "khgszdtnlr";
    case 0xF7:  // comma below
      return "stklnr";
    case 0xF3:
    case 0xF4:
    case 0xF5:
    case 0xF9:
    case 0xFA:
    case 0xFB:
      return "";
    default:
      return "aeiouy";
  }
}

/// Positive if `byte`, between its neighbours, reads better as MARC-8; negative if as Windows-1252. MARC-8
/// puts a diacritic before its letter, so "Caf\xE2e" is MARC-8 and "Caf\xE9 " is not.
int vote(char before, unsigned char byte, char after) {
  if (is_marc8_character(byte)) {
    const bool is_latin_letter = byte >= 0xC0;
    if (is_latin_letter) {
      return vocab::is_alpha(after) && !vocab::is_lower(before) ? -2 : 1;
    }
    const bool is_price = byte == 0xB9 && vocab::is_digit(after);
    const bool is_letter = (byte >= 0xB1 && byte <= 0xB8) || vocab::is_alpha(after);
    return is_price || (vocab::is_alpha(before) && is_letter) ? 2 : 0;
  }
  if (!is_marc8_diacritic(byte)) {
    return -strong_vote;
  }
  if (is_high_byte(after)) {
    return 0;
  }
  if (!vocab::is_alpha(after)) {
    return vocab::is_alpha(before) ? -2 : 0;
  }
  if (!vocab::contains(usual_bases(byte), vocab::to_lower(after))) {
    return -2;
  }
  if (vocab::is_upper(after)) {
    return strong_vote;
  }
  const bool is_latin_consonant = byte == 0xE7 || byte == 0xF1;
  if (is_latin_consonant) {
    // Polish has its ogonek after an i more often than Spanish has its tilde.
    return !is_vowel(after) ? 2 : (is_vowel(before) && before != 'i' ? -2 : 0);
  }
  if (is_vowel(before) || is_vowel(after)) {
    return 2;
  }
  return vocab::is_alpha(before) ? -1 : 0;
}

}  // namespace

void EncodingEvidence::add(std::string_view bytes) {
  for (std::size_t at = bytes.find('\x1B'); at != std::string_view::npos; at = bytes.find('\x1B', at + 1)) {
    escapes_ += at + 1 < bytes.size() && vocab::contains("$(,)-gbps", bytes[at + 1]) ? 1 : 0;
  }
  if (vocab::is_valid_utf8(bytes)) {
    sequences_ += std::count_if(bytes.begin(), bytes.end(), [](unsigned char byte) { return byte >= 0xC0; });
    return;
  }
  std::size_t run = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    std::string_view rest = bytes.substr(at);
    vocab::take_code_point(rest);
    const std::string_view character = bytes.substr(at, bytes.size() - at - rest.size());
    if (vocab::is_valid_utf8(character)) {
      sequences_ += character.size() > 1 ? 1 : 0;
      at += character.size();
      run = 0;
      continue;
    }
    ++stray_bytes_;
    in_runs_ += ++run >= shortest_foreign_word ? 1 : 0;
    marc8_lead_ += vote(at > 0 ? bytes[at - 1] : ' ', bytes[at], at + 1 < bytes.size() ? bytes[at + 1] : ' ');
    ++at;
  }
}

bool EncodingEvidence::is_surely_marc8() const {
  return escapes_ > 0 || marc8_lead_ > 2 * strong_vote;
}

Encoding EncodingEvidence::verdict(Encoding claimed) const {
  if (stray_bytes_ == 0) {
    return sequences_ == 0 && escapes_ > 0 ? Encoding::marc8 : Encoding::utf8;
  }
  if (sequences_ > stray_bytes_ || (sequences_ == stray_bytes_ && claimed == Encoding::utf8)) {
    return Encoding::damaged_utf8;
  }
  if (escapes_ > 0) {
    return Encoding::marc8;
  }
  if (in_runs_ * shortest_foreign_word > stray_bytes_) {
    return Encoding::windows_1251;
  }
  const std::ptrdiff_t lead_needed = claimed == Encoding::marc8 ? -1 : 1;
  return marc8_lead_ >= lead_needed ? Encoding::marc8 : Encoding::windows_1252;
}

}  // namespace bibgraph::records
