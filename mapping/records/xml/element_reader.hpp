#pragma once

#include <array>
#include <string_view>

#include "mapping/records/builder.hpp"
#include "mapping/records/limits.hpp"
#include "mapping/records/xml/token.hpp"

namespace bibgraph::records {

/// Walks the elements of one record. It is always inside some element, at first an unnamed one around the
/// whole text. Tags that do not match throw Unreadable; lesser faults are warnings.
class ElementReader {
 public:
  ElementReader(std::string_view xml, RecordBuilder& builder) : rest_(xml), builder_(builder) {}

  /// Enters the next child of the current element; at the end of that element, leaves it and returns false.
  bool enter_child(XmlToken& child);
  /// Leaves the current element and returns the text in and below it, which lasts as long as the record.
  std::string_view text();
  /// Leaves the current element.
  void skip();
  /// Leaves an element that has no descendant of its own name, without looking at its content.
  void skip_unchecked();

  /// The attribute's value, references expanded; "" if it is missing.
  std::string_view attribute(const XmlToken& element, std::string_view name);

  /// The field that warnings are about.
  void set_tag(std::string_view tag) { tag_ = tag; }

 private:
  XmlToken next();
  void append_text(std::string& out, const XmlToken& token);

  std::string_view rest_;
  RecordBuilder& builder_;
  std::array<std::string_view, max_depth> open_;
  std::size_t depth_ = 0;
  bool in_empty_element_ = false;
  std::string_view tag_;
};

}  // namespace bibgraph::records
