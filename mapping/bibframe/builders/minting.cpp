#include "mapping/bibframe/builders/minting.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "vocab/hash.hpp"
#include "vocab/text.hpp"

namespace bibgraph::bibframe {
namespace {

constexpr std::size_t longest_slug = 48;
constexpr std::size_t shared_hash_digits = 16;
constexpr std::size_t record_hash_digits = 10;

/// For each ASCII character, its form in a normalised heading, or 0 if it only separates words.
constexpr std::array<char, 128> normal_ascii = [] {
  std::array<char, 128> forms{};
  for (std::size_t code = 0; code < forms.size(); ++code) {
    const auto c = static_cast<char>(code);
    forms[code] = vocab::is_alnum(c) || vocab::contains("#$%&*+@", c) ? vocab::to_lower(c) : '\0';
  }
  return forms;
}();

enum class CharacterUse : std::uint8_t { kept, separator, dropped };

CharacterUse use_of(char32_t c) {
  // Romanised names spell their apostrophes with any of these modifier letters.
  if (c >= 0x2b9 && c <= 0x2bf) {
    return CharacterUse::separator;
  }
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  if (category == UTF8PROC_CATEGORY_CF) {
    return CharacterUse::dropped;
  }
  const bool punctuation = category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO;
  const bool blank = category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC;
  return punctuation || blank ? CharacterUse::separator : CharacterUse::kept;
}

char32_t without_case(char32_t c) {
  return static_cast<char32_t>(utf8proc_tolower(utf8proc_toupper(static_cast<utf8proc_int32_t>(c))));
}

/// Whether the mark at `at` starts a word and changes its meaning.
bool is_telling_mark(std::string_view text, std::size_t at) {
  if (at + 1 == text.size() || (at > 0 && text[at - 1] != ' ')) {
    return false;
  }
  return (text[at] == '.' && vocab::is_alnum(text[at + 1])) ||
         (text[at] == '-' && vocab::is_digit(text[at + 1]));
}

void append_hash(std::string& out, std::uint64_t hash, std::size_t digits) {
  std::array<char, shared_hash_digits> text{};
  for (std::size_t index = 0; index < digits; ++index) {
    text[index] = "0123456789abcdef"[(hash >> (60 - 4 * index)) & 0xfU];
  }
  out.append(text.data(), digits);
}

/// Appends the ASCII words of a normalised heading that fit, each followed by a hyphen.
void append_slug(std::string& out, std::string_view words) {
  std::array<char, longest_slug + 1> slug{};
  std::size_t size = 0;
  std::size_t whole_words = 0;
  for (std::size_t at = 0; at <= words.size() && size < slug.size(); ++at) {
    const char c = at < words.size() ? words[at] : ' ';
    if (vocab::is_lower(c) || vocab::is_digit(c)) {
      slug[size++] = c;
    } else if (size > whole_words && static_cast<unsigned char>(c) < 0x80) {
      slug[size++] = '-';
      whole_words = size;
    }
  }
  out.append(slug.data(), whole_words);
}

}  // namespace

void append_normalised(std::string& out, std::string_view heading) {
  const std::size_t start = out.size();
  char separator = '\0';
  const auto begin_character = [&] {
    if (separator != '\0' && out.size() > start) {
      out += separator;
    }
    separator = '\0';
  };
  const auto separate = [&separator] { separator = std::max(separator, ' '); };
  for (std::size_t at = 0; at < heading.size();) {
    const char c = heading[at];
    if (static_cast<unsigned char>(c) >= 0x80) {
      std::string_view rest = heading.substr(at);
      const char32_t code_point = vocab::take_code_point(rest);
      at = heading.size() - rest.size();
      if (const CharacterUse use = use_of(code_point); use == CharacterUse::kept) {
        begin_character();
        vocab::append_utf8(out, without_case(code_point));
      } else if (use == CharacterUse::separator) {
        separate();
      }
      continue;
    }
    if (const char form = normal_ascii[static_cast<unsigned char>(c)]; form != '\0') {
      begin_character();
      out += form;
    } else if (is_telling_mark(heading, at)) {
      begin_character();
      out += c;
    } else if (c == '-' && at > 0 && heading[at - 1] == '-') {
      separator = '|';
    } else {
      separate();
    }
    ++at;
  }
  if (out.size() == start) {
    out += heading;
  } else if (separator == '|') {
    out += separator;
  }
}

Node mint(Context& context, const HeadingKey& key) {
  const EntityFacts& facts = facts_of(key.entity);
  std::string& text = context.scratch.buffer;
  text.clear();
  append_normalised(text, key.label);
  std::string_view words = context.scratch.text.copy(text);
  text += '\n';
  append_normalised(text, key.qualifier);
  const std::uint64_t space = vocab::mix(vocab::hash_text(facts.kind), vocab::hash_text(key.scheme));
  const std::uint64_t hash = vocab::mix(space, vocab::hash_text(text));
  if (!vocab::is_ascii(words)) {
    text.clear();
    vocab::append_folded(text, words);
    words = context.scratch.text.copy(text);
  }
  text = facts.folder;
  append_slug(text, words);
  append_hash(text, hash, shared_hash_digits);
  return context.graph.iri(context.base, text);
}

Node mint_in_record(Context& context, std::string_view name, const Field& field) {
  std::uint64_t hash = vocab::hash_text(field.tag);
  for (const Subfield& subfield : field.subfields) {
    // The numbers in $6 and $8 follow the order of the fields.
    if (subfield.code != '6' && subfield.code != '8') {
      hash = vocab::mix(hash + static_cast<unsigned char>(subfield.code), vocab::hash_text(subfield.value));
    }
  }
  std::string& text = context.scratch.buffer;
  text = "#";
  text += name;
  text += '-';
  append_hash(text, hash, record_hash_digits);
  return context.graph.iri(context.stem, text);
}

}  // namespace bibgraph::bibframe
