#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace bibgraph::http {

/// Text that stands in the program, and so cannot come from a user. $1 to $9 mark the places of values.
class Template {
 public:
  template <std::size_t Size>
  constexpr Template(const char (&text)[Size]) : text_(text, Size - 1) {}

  /// `Value` has a str(). What is put in is not searched for marks again.
  template <typename Value>
  [[nodiscard]] std::string fill(std::initializer_list<Value> values) const {
    std::string out;
    std::string_view rest = text_;
    for (std::size_t mark = rest.find('$'); mark != std::string_view::npos; mark = rest.find('$')) {
      out += rest.substr(0, mark);
      out += values.begin()[rest[mark + 1] - '1'].str();
      rest.remove_prefix(mark + 2);
    }
    return out += rest;
  }

 private:
  std::string_view text_;
};

}  // namespace bibgraph::http
