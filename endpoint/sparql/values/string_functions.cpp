#include <algorithm>
#include <array>
#include <string>

#include "endpoint/sparql/values/functions.hpp"
#include "endpoint/sparql/values/letter_case.hpp"
#include "endpoint/sparql/values/numbers.hpp"
#include "endpoint/sparql/values/regex.hpp"
#include "endpoint/sparql/values/text_scan.hpp"
#include "endpoint/sparql/values/workspace.hpp"
#include "vocab/iri.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// The number of bytes that the first `count` characters take.
std::size_t size_of_characters(std::string_view text, double count) {
  std::size_t size = 0;
  for (std::size_t seen = 0; size < text.size(); ++size) {
    if (starts_character(text[size]) && static_cast<double>(++seen) > count) {
      break;
    }
  }
  return size;
}

bool has_compatible_strings(const Call& call) {
  return call[0].is_text() && call[1].is_text() &&
         (call[1].language().empty() || vocab::equals_ignoring_case(call[0].language(), call[1].language()));
}

Value call_strlen(const Call& call) {
  const std::string_view text = call[0].text();
  if (!call[0].is_text()) {
    return {};
  }
  return Value::integer(vocab::is_ascii(text) ? std::ssize(text)
                                              : std::count_if(text.begin(), text.end(), starts_character));
}

Value call_substr(const Call& call) {
  if (!call[0].is_text() || !call[1].is_number() || !call.arguments.back().is_number()) {
    return {};
  }
  std::string_view text = call[0].text();
  const double before = rounded(call[1], Rounding::nearest).to_double() - 1;
  const double end = call.arguments.size() == 3 ? before + rounded(call[2], Rounding::nearest).to_double()
                                                : static_cast<double>(text.size());
  text = text.substr(0, before < end ? size_of_characters(text, end) : 0);
  return Value::string(text.substr(size_of_characters(text, before)), call[0].language());
}

template <std::string_view (*Change)(std::string_view, Workspace&)>
Value call_change_case(const Call& call) {
  return call[0].is_text() ? Value::string(Change(call[0].text(), call.workspace), call[0].language())
                           : Value();
}

Value call_strstarts(const Call& call) {
  return has_compatible_strings(call) ? Value::boolean(call[0].text().starts_with(call[1].text())) : Value();
}

Value call_strends(const Call& call) {
  return has_compatible_strings(call) ? Value::boolean(call[0].text().ends_with(call[1].text())) : Value();
}

Value call_contains(const Call& call) {
  return has_compatible_strings(call)
             ? Value::boolean(find_part(call[0].text(), call[1].text()) != std::string_view::npos)
             : Value();
}

template <bool After>
Value call_text_beside(const Call& call) {
  if (!has_compatible_strings(call)) {
    return {};
  }
  const std::string_view text = call[0].text();
  const std::size_t at = find_part(text, call[1].text());
  if (at == std::string_view::npos) {
    return Value::string("");
  }
  return Value::string(After ? text.substr(at + call[1].text().size()) : text.substr(0, at),
                       call[0].language());
}

Value call_encode_for_uri(const Call& call) {
  if (!call[0].is_text()) {
    return {};
  }
  std::string encoded;
  call.workspace.check_room(call[0].text().size());
  vocab::append_percent_encoded(encoded, call[0].text());
  return Value::string(call.workspace.keep(encoded));
}

Value call_concat(const Call& call) {
  std::size_t size = 0;
  std::string_view language = call.arguments.empty() ? std::string_view() : call[0].language();
  for (const Value& part : call.arguments) {
    if (!part.is_text()) {
      return {};
    }
    size += part.text().size();
    language = vocab::equals_ignoring_case(language, part.language()) ? language : std::string_view();
  }
  char* const start = call.workspace.allocate(size);
  char* next = start;
  for (const Value& part : call.arguments) {
    next += part.text().copy(next, part.text().size());
  }
  return Value::string({start, size}, language);
}

Value call_langmatches(const Call& call) {
  if (call[0].type() != ValueType::string || call[1].type() != ValueType::string) {
    return {};
  }
  const std::string_view tag = call[0].text();
  const std::string_view range = call[1].text();
  if (range == "*") {
    return Value::boolean(!tag.empty());
  }
  return Value::boolean(vocab::starts_with_ignoring_case(tag, range) &&
                        (tag.size() == range.size() || tag[range.size()] == '-'));
}

/// The flags, if there are any, are the argument at `flags_index`.
bool prepare_regex(const Call& call, std::size_t flags_index) {
  const auto is_plain = [](const Value& value) { return value.type() == ValueType::string; };
  if (!call[0].is_text() || !std::all_of(call.arguments.begin() + 1, call.arguments.end(), is_plain)) {
    return false;
  }
  if (!call.regex) {
    call.regex = std::make_unique<Regex>();
  }
  const std::string_view flags = flags_index < call.arguments.size() ? call[flags_index].text() : "";
  return call.regex->prepare(call[1].text(), flags, call.workspace);
}

Value call_regex(const Call& call) {
  return prepare_regex(call, 2) ? Value::boolean(call.regex->matches(call[0].text(), call.workspace))
                                : Value();
}

Value call_replace(const Call& call) {
  if (!prepare_regex(call, 3)) {
    return {};
  }
  const std::optional<std::string_view> text =
      call.regex->replace(call[0].text(), call[2].text(), call.workspace);
  return text ? Value::string(*text, call[0].language()) : Value();
}

}  // namespace

std::span<const Function> string_functions() {
  static constexpr std::array functions = {
      Function{"STRLEN", 1, 1, call_strlen},
      Function{"SUBSTR", 2, 3, call_substr},
      Function{"UCASE", 1, 1, call_change_case<upper_case>},
      Function{"LCASE", 1, 1, call_change_case<lower_case>},
      Function{"STRSTARTS", 2, 2, call_strstarts},
      Function{"STRENDS", 2, 2, call_strends},
      Function{"CONTAINS", 2, 2, call_contains},
      Function{"STRBEFORE", 2, 2, call_text_beside<false>},
      Function{"STRAFTER", 2, 2, call_text_beside<true>},
      Function{"ENCODE_FOR_URI", 1, 1, call_encode_for_uri},
      Function{"CONCAT", 0, Function::any_number, call_concat},
      Function{"LANGMATCHES", 2, 2, call_langmatches},
      Function{"REGEX", 2, 3, call_regex},
      Function{"REPLACE", 3, 4, call_replace},
  };
  return functions;
}

}  // namespace bibgraph::sparql
