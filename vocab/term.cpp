#include "vocab/term.hpp"

#include "vocab/byte_scan.hpp"

namespace bibgraph::vocab {
namespace {

ByteVector escaped_bytes(ByteVector c) {
  return ((c >= 0) & (c < ' ')) | (c == '"') | (c == '\\');
}

/// The length of the start of `text` that needs no escape.
std::size_t plain_length(std::string_view text) {
  return text.empty() ? 0 : find_byte(text, escaped_bytes);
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
  return !any_byte(text, escaped_bytes);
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
