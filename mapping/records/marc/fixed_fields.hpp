#pragma once

#include <string_view>

#include "mapping/records/builder.hpp"

// The leader, 006, 007 and 008, whose characters mean something only in their places.
namespace bibgraph::records {

inline constexpr std::size_t leader_size = 24;
inline constexpr std::size_t leader_status = 5;
inline constexpr std::size_t leader_type = 6;
inline constexpr std::size_t leader_level = 7;
inline constexpr std::size_t leader_encoding = 9;
inline constexpr std::size_t leader_base_address = 12;
inline constexpr std::size_t leader_forms = 17;  ///< Encoding level, cataloguing form and multipart level.
inline constexpr std::string_view book_leader = "00000nam a2200000uu 4500";

inline constexpr std::size_t field_008_size = 40;
inline constexpr std::size_t field_008_language = 35;

constexpr bool is_bibliographic_type(char type) {
  return std::string_view("abcdefghijkmnoprt").find(type) != std::string_view::npos;
}

/// 24 ASCII characters, with blanks for the signs that stand for them. An empty leader gives a book's.
std::string_view mend_leader(std::string_view leader, bool deleted, RecordBuilder& builder);

/// The value with blanks for the signs that stand for them. Where runs of blanks were lost, the codes whose
/// place is still certain are put back and the others become the fill character.
std::string_view mend_coded_field(const Field& field, bool is_bibliographic, RecordBuilder& builder);

}  // namespace bibgraph::records
