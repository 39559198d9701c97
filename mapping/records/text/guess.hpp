#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bibgraph::records {

enum class Encoding : std::uint8_t {
  utf8,
  damaged_utf8,  ///< UTF-8 for the most part.
  marc8,
  windows_1252,
  windows_1251,
  named,  ///< One that the user or the file names.
};

/// Weighs what the bytes of a record say about its encoding.
class EncodingEvidence {
 public:
  void add(std::string_view bytes);

  /// Whether all was ASCII without escapes, which every encoding reads alike.
  [[nodiscard]] bool is_empty() const { return sequences_ + stray_bytes_ + escapes_ == 0; }
  /// `claimed` is what the record says of itself; it decides when the bytes do not.
  [[nodiscard]] Encoding verdict(Encoding claimed) const;
  [[nodiscard]] bool is_surely_marc8() const;

 private:
  std::size_t sequences_ = 0;    ///< Well-formed UTF-8 of two bytes or more.
  std::size_t stray_bytes_ = 0;  ///< Other bytes above 127.
  std::size_t in_runs_ = 0;      ///< Those of them that stand in a row, as the words of another script do.
  std::size_t escapes_ = 0;
  std::ptrdiff_t marc8_lead_ = 0;  ///< The votes for MARC-8, less those for Windows-1252.
};

}  // namespace bibgraph::records
