#include "vocab/term.hpp"

#include <cstring>

namespace bibgraph::vocab {
namespace {

bool needs_escape(char c) {
  return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\';
}

/// The length of the start of `text` that needs no escape, tested eight bytes at a time.
std::size_t plain_length(std::string_view text) {
  constexpr std::uint64_t ones = 0x0101010101010101U;
  const auto below = [](std::uint64_t word, std::uint64_t limit) { return (word - ones * limit) & ~word; };
  std::size_t length = 0;
  for (std::uint64_t word = 0; length + sizeof word <= text.size(); length += sizeof word) {
    std::memcpy(&word, text.data() + length, sizeof word);
    const std::uint64_t found =
        below(word, 0x20) | below(word ^ (ones * '"'), 1) | below(word ^ (ones * '\\'), 1);
    if ((found & (ones * 0x80)) != 0) {
      break;
    }
  }
  while (length < text.size() && !needs_escape(text[length])) {
    ++length;
  }
  return length;
}

void append_escape(std::string& out, char c) {
  constexpr std::string_view plain = "\"\\\n\r\t";
  constexpr std::string_view letters = "\"\\nrt";
  out += '\\';
  if (const std::size_t index = plain.find(c); index != std::string_view::npos) {
    out += letters[index];
  } else {
    out += "u00";
    out += static_cast<char>('0' + (c >> 4));
    out += "0123456789ABCDEF"[c & 0xf];
  }
}

}  // namespace

bool needs_no_escape(std::string_view text) {
  return plain_length(text) == text.size();
}

void append_quoted(std::string& out, std::string_view text) {
  out += '"';
  for (std::size_t length = plain_length(text); length < text.size(); length = plain_length(text)) {
    out.append(text.data(), length);
    append_escape(out, text[length]);
    text.remove_prefix(length + 1);
  }
  out += text;
  out += '"';
}

void append_ntriples(std::string& out, const Term& term) {
  if (term.kind == TermKind::iri) {
    out += '<';
    out += term.value;
    out += '>';
  } else if (term.kind == TermKind::blank) {
    out += "_:";
    out += term.value;
  } else {
    append_quoted(out, term.value);
    if (!term.language.empty()) {
      out += '@';
      out += term.language;
    } else if (!term.datatype.empty()) {
      out += "^^<";
      out += term.datatype;
      out += '>';
    }
  }
}

}  // namespace bibgraph::vocab
