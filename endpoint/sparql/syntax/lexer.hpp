#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace bibgraph::sparql {

enum class TokenKind : std::uint8_t {
  end,
  iri,
  prefixed_name,
  blank_label,
  variable,
  string,
  language,
  integer,  ///< Numbers include their sign.
  decimal,
  double_number,
  word,  ///< In capitals, except `a`.
  symbol,
};

struct Token {
  TokenKind kind = TokenKind::end;
  std::string value;  ///< Without delimiters and escapes.
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Splits a query into tokens. Throws SyntaxError.
class Lexer {
 public:
  explicit Lexer(std::string_view text);

  Token next();
  [[nodiscard]] std::string_view text() const { return text_; }
  [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;

 private:
  struct Character {
    char32_t code = 0;
    std::size_t size = 0;
  };

  [[nodiscard]] char byte(std::size_t ahead = 0) const;
  /// The character ahead, which may be written as an escape; zero at the end.
  [[nodiscard]] Character character() const;
  [[nodiscard]] bool at_number() const;
  [[nodiscard]] std::size_t exponent_size(std::size_t ahead) const;

  void skip_blanks();
  void skip_digits();
  TokenKind read(std::string& value);
  bool read_iri(std::string& value);
  void read_string(std::string& value);
  void read_escape(std::string& value);
  void read_language(std::string& value);
  TokenKind read_number(std::string& value);
  bool read_variable(std::string& value);
  void read_name(std::string& value, bool local);
  TokenKind read_word(std::string& value);
  void read_symbol(std::string& value);

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t no_prefix_before_ = 0;  ///< Keeps `true-true-true...` from being scanned again for each word.
};

}  // namespace bibgraph::sparql
