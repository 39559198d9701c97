#include <algorithm>
#include <array>
#include <utility>

#include "endpoint/sparql/values/regex.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

struct ClassEscape {
  char letter;
  std::string_view members;
};

/// XPath's classes are Unicode's, and RE2's are ASCII.
constexpr std::array class_escapes = {
    ClassEscape{'d', R"(\p{Nd})"},
    ClassEscape{'D', R"(\P{Nd})"},
    ClassEscape{'w', R"(\pL\pM\pN\pS)"},
    ClassEscape{'W', R"(\pP\pZ\pC)"},
    ClassEscape{'i', R"(\pL\p{Nl}_:)"},
    ClassEscape{'I', R"(\pM\p{Nd}\p{No}\pS\pZ\pC\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}!-/;-@\\)"},
    ClassEscape{'c', R"(\pL\pM\p{Nd}\p{Nl}_:.\-\x{B7})"},
    ClassEscape{'C', R"(\p{No}\pS\pZ\pC\p{Ps}\p{Pe}\p{Pi}\p{Pf}!-,/;-@\\)"},
};

class RegexTranslator {
 public:
  RegexTranslator(std::string_view pattern, std::string_view flags) : rest_(pattern), flags_(flags) {}

  TranslatedRegex translate() {
    if (flags_.find_first_not_of("smixq") != std::string_view::npos) {
      return {};
    }
    out_ = std::string(has('i') ? "(?i)" : "") + (has('m') ? "(?m)" : "");
    const bool quoted = has('q');
    while (!rest_.empty() && unsupported_.empty()) {
      if (quoted) {
        quote(take());
      } else {
        translate_next();
      }
    }
    return unsupported_.empty() ? TranslatedRegex{std::move(out_), {}}
                                : TranslatedRegex{std::nullopt, unsupported_};
  }

 private:
  [[nodiscard]] bool has(char flag) const { return vocab::contains(flags_, flag); }

  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  void quote(char c) {
    if (vocab::contains(R"(\.+*?()|[]{}^$)", c)) {
      out_ += '\\';
    }
    out_ += c;
  }

  [[nodiscard]] bool at_look_around() const {
    return rest_.starts_with("?=") || rest_.starts_with("?!") || rest_.starts_with("?<=") ||
           rest_.starts_with("?<!");
  }

  void translate_next() {
    const char c = take();
    if (c == '\\' && !rest_.empty()) {
      translate_escape(take());
    } else if (in_class_) {
      translate_in_class(c);
    } else if (c == '.') {
      out_ += dot_matches_all_ ? "(?s:.)" : R"([^\n\r])";
    } else if (c == '(' && at_look_around()) {
      unsupported_ = "look-aheads and look-behinds";
    } else if (!vocab::is_space(c) || !drops_blanks_) {
      in_class_ = c == '[';
      out_ += c;
    }
  }

  void translate_in_class(char c) {
    if (c == '-' && rest_.starts_with('[')) {
      unsupported_ = "subtractions of character classes";
    }
    in_class_ = c != ']';
    out_ += c;
  }

  void translate_escape(char letter) {
    const auto* escape = std::find_if(class_escapes.begin(), class_escapes.end(),
                                      [letter](const ClassEscape& known) { return known.letter == letter; });
    if (escape != class_escapes.end()) {
      out_ += in_class_ ? std::string(escape->members) : "[" + std::string(escape->members) + "]";
    } else if (vocab::is_digit(letter)) {
      unsupported_ = "back-references";
    } else {
      out_ += {'\\', letter};
      // RE2 has no blocks, but the usual ones are named after a script: \p{IsArabic} is \p{Arabic}.
      if (vocab::to_lower(letter) == 'p' && rest_.starts_with("{Is")) {
        translate_block();
      }
    }
  }

  void translate_block() {
    static constexpr std::array<std::string_view, 16> scripts = {
        "Arabic", "Armenian", "Bengali",  "Cyrillic", "Devanagari", "Ethiopic", "Georgian", "Greek",
        "Hebrew", "Hiragana", "Katakana", "Khmer",    "Syriac",     "Tamil",    "Thai",     "Tibetan"};
    const std::string_view name = vocab::take_until(rest_, '}').substr(std::string_view("{Is").size());
    if (std::find(scripts.begin(), scripts.end(), name) == scripts.end()) {
      unsupported_ = "Unicode blocks that are not named after a script";
    }
    out_ += "{" + std::string(name) + "}";
  }

  std::string_view rest_;
  std::string_view flags_;
  bool dot_matches_all_ = has('s');
  bool drops_blanks_ = has('x');
  bool in_class_ = false;
  std::string out_;
  std::string_view unsupported_;
};

}  // namespace

TranslatedRegex translate_regex(std::string_view pattern, std::string_view flags) {
  return RegexTranslator(pattern, flags).translate();
}

}  // namespace bibgraph::sparql
