#include "endpoint/sparql/values/letter_case.hpp"

#include <utf8proc.h>

#include <array>
#include <string>

#include "endpoint/sparql/values/text_scan.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

constexpr char32_t capital_i_with_dot = 0x130;
constexpr char32_t capital_sigma = 0x3A3;
constexpr char32_t final_sigma = 0x3C2;

utf8proc_category_t category_of(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

bool is_cased(char32_t code) {
  const utf8proc_category_t category = category_of(code);
  return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL ||
         category == UTF8PROC_CATEGORY_LT;
}

bool starts_with_cased(std::string_view text) {
  return !text.empty() && is_cased(vocab::take_code_point(text));
}

}  // namespace

std::string_view lower_case(std::string_view text, Workspace& workspace) {
  if (char* const ascii = workspace.allocate(text.size()); flip_ascii_case(text, 'A', ascii)) {
    return {ascii, text.size()};
  }
  std::string out;
  out.reserve(text.size());
  for (char32_t previous = 0; !text.empty();) {
    const char32_t code = vocab::take_code_point(text);
    if (code == capital_i_with_dot) {
      out += "i\u0307";
    } else if (code == capital_sigma && is_cased(previous) && !starts_with_cased(text)) {
      vocab::append_utf8(out, final_sigma);
    } else {
      vocab::append_utf8(out, utf8proc_tolower(static_cast<utf8proc_int32_t>(code)));
    }
    previous = code;
    workspace.work(1);
  }
  return workspace.keep(out);
}

std::string_view upper_case(std::string_view text, Workspace& workspace) {
  if (char* const ascii = workspace.allocate(text.size()); flip_ascii_case(text, 'a', ascii)) {
    return {ascii, text.size()};
  }
  std::string out;
  while (!text.empty()) {
    // The letters whose capital is several letters are those whose case folding is.
    const char32_t code = vocab::take_code_point(text);
    std::array<utf8proc_int32_t, 4> letters = {static_cast<utf8proc_int32_t>(code)};
    utf8proc_ssize_t count = 1;
    if (is_cased(code) && category_of(code) != UTF8PROC_CATEGORY_LU) {
      count = utf8proc_decompose_char(letters[0], letters.data(), letters.size(), UTF8PROC_CASEFOLD, nullptr);
    }
    for (utf8proc_ssize_t index = 0; index < count; ++index) {
      vocab::append_utf8(out, utf8proc_toupper(letters[index]));
    }
    workspace.work(1);
  }
  return workspace.keep(out);
}

}  // namespace bibgraph::sparql
