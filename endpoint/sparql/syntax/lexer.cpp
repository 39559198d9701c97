#include "endpoint/sparql/syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "endpoint/sparql/syntax/parser.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_name_letter(char32_t code) {
  static constexpr std::array<std::pair<char32_t, char32_t>, 14> ranges = {{{'a', 'z'},
                                                                            {'A', 'Z'},
                                                                            {0xC0, 0xD6},
                                                                            {0xD8, 0xF6},
                                                                            {0xF8, 0x2FF},
                                                                            {0x370, 0x37D},
                                                                            {0x37F, 0x1FFF},
                                                                            {0x200C, 0x200D},
                                                                            {0x2070, 0x218F},
                                                                            {0x2C00, 0x2FEF},
                                                                            {0x3001, 0xD7FF},
                                                                            {0xF900, 0xFDCF},
                                                                            {0xFDF0, 0xFFFD},
                                                                            {0x10000, 0xEFFFF}}};
  return std::any_of(ranges.begin(), ranges.end(),
                     [code](const auto& range) { return code >= range.first && code <= range.second; });
}

bool starts_name(char32_t code) {
  return is_name_letter(code) || code == '_' || (code >= '0' && code <= '9');
}

bool continues_variable(char32_t code) {
  return starts_name(code) || code == 0xB7 || (code >= 0x300 && code <= 0x36F) || code == 0x203F ||
         code == 0x2040;
}

bool is_allowed_in_iri(char32_t code) {
  return code > ' ' && (code > '~' || !vocab::contains("<>\"{}|^`\\", static_cast<char>(code)));
}

std::size_t first_invalid_byte(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty()) {
    const std::string_view before = rest;
    vocab::take_code_point(rest);
    if (!vocab::is_valid_utf8(before.substr(0, before.size() - rest.size()))) {
      return text.size() - before.size();
    }
  }
  return text.size();
}

}  // namespace

Lexer::Lexer(std::string_view text) : text_(text) {
  if (text_.starts_with(byte_order_mark)) {
    text_.remove_prefix(byte_order_mark.size());
  }
  if (!vocab::is_valid_utf8(text_)) {
    fail(first_invalid_byte(text_), "expected text in UTF-8");
  }
}

void Lexer::fail(std::size_t offset, std::string_view cause) const {
  std::size_t line = 1;
  std::size_t column = 1;
  for (const char c : text_.substr(0, offset)) {
    if (c == '\n') {
      ++line;
      column = 1;
    } else if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80U) {
      ++column;
    }
  }
  throw SyntaxError(line, column, cause);
}

Token Lexer::next() {
  skip_blanks();
  Token token;
  token.begin = at_;
  token.kind = read(token.value);
  token.end = at_;
  return token;
}

char Lexer::byte(std::size_t ahead) const {
  return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
}

Lexer::Character Lexer::character() const {
  if (at_ == text_.size()) {
    return {};
  }
  if (byte() != '\\' || vocab::to_lower(byte(1)) != 'u') {
    std::string_view rest = text_.substr(at_);
    const char32_t code = vocab::take_code_point(rest);
    return {code, text_.size() - at_ - rest.size()};
  }
  const std::size_t count = byte(1) == 'u' ? 4 : 8;
  const std::string_view digits = text_.substr(at_ + 2, count);
  if (digits.size() != count || !std::all_of(digits.begin(), digits.end(), vocab::is_hex)) {
    fail(at_, "expected four hexadecimal digits after \\u, or eight after \\U");
  }
  std::uint32_t code = 0;
  std::from_chars(digits.data(), digits.data() + count, code, 16);
  if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
    fail(at_, "expected the escape of a Unicode character");
  }
  return {code, count + 2};
}

void Lexer::skip_blanks() {
  while (vocab::is_space(byte()) || byte() == '#') {
    at_ = byte() == '#' ? std::min(text_.find_first_of("\r\n", at_), text_.size()) : at_ + 1;
  }
}

void Lexer::skip_digits() {
  while (vocab::is_digit(byte())) {
    ++at_;
  }
}

TokenKind Lexer::read(std::string& value) {
  if (at_ == text_.size()) {
    return TokenKind::end;
  }
  const char first = byte();
  if (first == '<' && read_iri(value)) {
    return TokenKind::iri;
  }
  if ((first == '?' || first == '$') && read_variable(value)) {
    return TokenKind::variable;
  }
  if (first == '"' || first == '\'') {
    read_string(value);
    return TokenKind::string;
  }
  if (first == '@') {
    read_language(value);
    return TokenKind::language;
  }
  if (first == '_' && byte(1) == ':') {
    at_ += 2;
    read_name(value, false);
    if (value.empty()) {
      fail(at_, "expected the label of a blank node");
    }
    return TokenKind::blank_label;
  }
  if (at_number()) {
    return read_number(value);
  }
  if (first == ':' || is_name_letter(character().code)) {
    return read_word(value);
  }
  read_symbol(value);
  return TokenKind::symbol;
}

bool Lexer::read_iri(std::string& value) {
  const std::size_t start = at_++;
  while (byte() != '>') {
    const Character next = character();
    if (!is_allowed_in_iri(next.code)) {
      at_ = start;
      value.clear();
      return false;
    }
    vocab::append_utf8(value, next.code);
    at_ += next.size;
  }
  ++at_;
  return true;
}

void Lexer::read_string(std::string& value) {
  const std::size_t start = at_;
  const bool is_long = byte(1) == byte() && byte(2) == byte();
  const std::string_view quotes = text_.substr(at_, is_long ? 3 : 1);
  at_ += quotes.size();
  while (!text_.substr(at_).starts_with(quotes)) {
    if (at_ == text_.size() || (!is_long && (byte() == '\n' || byte() == '\r'))) {
      fail(start, "expected a closing " + std::string(quotes) + " for the string that starts here");
    }
    if (byte() == '\\') {
      read_escape(value);
    } else {
      value += text_[at_++];
    }
  }
  at_ += quotes.size();
}

void Lexer::read_escape(std::string& value) {
  constexpr std::string_view letters = "tbnrf\"'\\";
  constexpr std::string_view meanings = "\t\b\n\r\f\"'\\";
  if (vocab::to_lower(byte(1)) == 'u') {
    const Character escaped = character();
    vocab::append_utf8(value, escaped.code);
    at_ += escaped.size;
    return;
  }
  const std::size_t index = letters.find(byte(1));
  if (index == std::string_view::npos) {
    fail(at_, R"(expected one of t b n r f " ' \ u U after the backslash (a regular expression needs \\))");
  }
  value += meanings[index];
  at_ += 2;
}

void Lexer::read_language(std::string& value) {
  const std::size_t start = ++at_;
  while (vocab::is_alpha(byte())) {
    ++at_;
  }
  if (at_ == start) {
    fail(at_, "expected a language tag after '@'");
  }
  while (byte() == '-' && vocab::is_alnum(byte(1))) {
    ++at_;
    while (vocab::is_alnum(byte())) {
      ++at_;
    }
  }
  value = vocab::ascii_lower(text_.substr(start, at_ - start));
}

bool Lexer::at_number() const {
  const std::size_t sign = byte() == '+' || byte() == '-' ? 1 : 0;
  return vocab::is_digit(byte(sign)) || (byte(sign) == '.' && vocab::is_digit(byte(sign + 1)));
}

std::size_t Lexer::exponent_size(std::size_t ahead) const {
  if (vocab::to_lower(byte(ahead)) != 'e') {
    return 0;
  }
  const std::size_t size = byte(ahead + 1) == '+' || byte(ahead + 1) == '-' ? 2 : 1;
  return vocab::is_digit(byte(ahead + size)) ? size : 0;
}

TokenKind Lexer::read_number(std::string& value) {
  const std::size_t start = at_;
  TokenKind kind = TokenKind::integer;
  if (byte() == '+' || byte() == '-') {
    ++at_;
  }
  skip_digits();
  if (byte() == '.' && (vocab::is_digit(byte(1)) || exponent_size(1) > 0)) {
    kind = TokenKind::decimal;
    ++at_;
    skip_digits();
  }
  if (const std::size_t size = exponent_size(0); size > 0) {
    kind = TokenKind::double_number;
    at_ += size;
    skip_digits();
  }
  value = text_.substr(start, at_ - start);
  return kind;
}

bool Lexer::read_variable(std::string& value) {
  ++at_;
  if (!starts_name(character().code)) {
    --at_;
    return false;
  }
  for (Character next = character(); continues_variable(next.code); next = character()) {
    vocab::append_utf8(value, next.code);
    at_ += next.size;
  }
  return true;
}

void Lexer::read_name(std::string& value, bool local) {
  const std::size_t start = at_;
  std::size_t closing_dots = 0;
  while (true) {
    const Character next = character();
    const bool inside = at_ > start;
    const bool is_dot = inside && byte() == '.';
    if (local && byte() == '\\' && vocab::contains("_~.-!$&'()*+,;=/?#@%", byte(1))) {
      value += byte(1);
      at_ += 2;
    } else if (is_dot || starts_name(next.code) ||
               (inside && (continues_variable(next.code) || next.code == '-')) ||
               (local &&
                (byte() == ':' || (byte() == '%' && vocab::is_hex(byte(1)) && vocab::is_hex(byte(2)))))) {
      vocab::append_utf8(value, next.code);
      at_ += next.size;
    } else {
      break;
    }
    closing_dots = is_dot ? closing_dots + 1 : 0;
  }
  at_ -= closing_dots;
  value.resize(value.size() - closing_dots);
}

TokenKind Lexer::read_word(std::string& value) {
  const std::size_t start = at_;
  if (at_ >= no_prefix_before_) {
    read_name(value, false);
    if (byte() == ':') {
      value += text_[at_++];
      read_name(value, true);
      return TokenKind::prefixed_name;
    }
    no_prefix_before_ = std::exchange(at_, start);
    value.clear();
  }
  for (Character next = character(); starts_name(next.code); next = character()) {
    vocab::append_utf8(value, next.code);
    at_ += next.size;
  }
  if (value != "a") {
    std::transform(value.begin(), value.end(), value.begin(), vocab::to_upper);
  }
  return TokenKind::word;
}

void Lexer::read_symbol(std::string& value) {
  static constexpr std::array<std::string_view, 6> pairs = {"&&", "||", "!=", "<=", ">=", "^^"};
  const bool is_pair = std::find(pairs.begin(), pairs.end(), text_.substr(at_, 2)) != pairs.end();
  value = text_.substr(at_, is_pair ? 2 : character().size);
  at_ += value.size();
}

}  // namespace bibgraph::sparql
