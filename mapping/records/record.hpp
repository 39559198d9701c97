#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/arena.hpp"

namespace bibgraph::records {

struct Subfield {
  char code = ' ';
  std::string_view value;
};

struct Field {
  std::string_view tag;  ///< Always three characters.
  char indicator1 = ' ';
  char indicator2 = ' ';
  std::string_view value;  ///< A control field's content, blanks kept.
  std::span<const Subfield> subfields;

  /// The tag as a number, or -1 for a tag with letters.
  [[nodiscard]] int number() const {
    int number = 0;
    for (const char c : tag) {
      if (c < '0' || c > '9') {
        return -1;
      }
      number = number * 10 + (c - '0');
    }
    return number;
  }

  /// The value of the first subfield `code`, or "".
  [[nodiscard]] std::string_view first(char code) const {
    for (const Subfield& subfield : subfields) {
      if (subfield.code == code) {
        return subfield.value;
      }
    }
    return {};
  }
};

/// A bibliographic or authority record in MARC 21's terms, whatever format it came in. Its text is valid
/// UTF-8 in NFC with no control characters, except that U+0098 and U+009C enclose non-sorting text. The views
/// point into the batch that it was parsed from and into its own storage; it is reused from record to record.
struct Record {
  std::string_view leader;  ///< Always 24 characters.
  std::vector<Field> fields;
  std::string_view source_id;  ///< The identifier in an OAI-PMH header, or "".

  std::vector<Subfield> subfield_storage;
  io::Arena text_storage;

  /// The first field with `tag`, or null.
  [[nodiscard]] const Field* find(std::string_view tag) const {
    for (const Field& field : fields) {
      if (field.tag == tag) {
        return &field;
      }
    }
    return nullptr;
  }
};

/// Something that was repaired or left out, or the reason why a record cannot be read. Whoever reports it
/// adds the file, the offset and the record's id.
struct Diagnostic {
  std::string tag;  ///< "856", "LDR", or "" for the whole record.
  std::string cause;
};

using Diagnostics = std::vector<Diagnostic>;

}  // namespace bibgraph::records
