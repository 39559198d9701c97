#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "endpoint/sparql/values/value.hpp"

namespace bibgraph::sparql {

/// How much of a Moment a datatype spells: gYear, gYearMonth, date or dateTime.
enum class MomentPrecision : std::uint8_t { year, month, day, second };

/// A date and time as written, in its own time zone.
struct Moment {
  std::int64_t year = 0;
  int month = 1;
  int day = 1;
  int hour = 0;
  int minute = 0;
  Int128 second = 0;      ///< A scaled decimal.
  std::string_view zone;  ///< "Z", "-05:00" or empty.
  int zone_minutes = 0;

  /// Seconds since a fixed day, as a scaled decimal; with no zone, as if in UTC.
  [[nodiscard]] Int128 instant() const;
};

std::optional<MomentPrecision> moment_precision_of(std::string_view datatype);

/// 24:00:00 becomes the start of the next day.
std::optional<Moment> parse_moment(std::string_view text, MomentPrecision precision);

/// None unless the value's type is date or date_time.
std::optional<Moment> moment_of(const Value& value);

/// Whether the valid text of a date or time ends in a time zone.
bool has_time_zone(std::string_view text);

}  // namespace bibgraph::sparql
