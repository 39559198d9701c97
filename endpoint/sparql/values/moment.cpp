#include "endpoint/sparql/values/moment.hpp"

#include <array>
#include <cstdlib>

#include "endpoint/sparql/values/numbers.hpp"
#include "vocab/name.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

constexpr std::size_t max_year_digits = 11;
constexpr std::size_t zone_offset_size = std::string_view("+01:00").size();
constexpr int max_zone_minutes = 14 * 60;

int days_in_month(std::int64_t year, int month) {
  static constexpr std::array days = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  return days[month - 1] + (month == 2 && leap ? 1 : 0);
}

/// Takes `separator` and two digits, whose value must lie between `least` and `most`.
bool take_field(std::string_view& text, char separator, int least, int most, int& field) {
  if (text.size() < 3 || text[0] != separator || !vocab::all_digits(text.substr(1, 2))) {
    return false;
  }
  field = (text[1] - '0') * 10 + (text[2] - '0');
  text.remove_prefix(3);
  return field >= least && field <= most;
}

bool take_year(std::string_view& text, Moment& moment) {
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const std::string_view year = text.substr(0, text.find_first_not_of("0123456789", sign));
  const std::size_t digits = year.size() - sign;
  if (digits < 4 || digits > max_year_digits || (digits > 4 && year[sign] == '0')) {
    return false;
  }
  moment.year = static_cast<std::int64_t>(parse_integer(year).value_or(0));
  text.remove_prefix(year.size());
  return true;
}

bool take_zone(std::string_view& text, Moment& moment) {
  if (!has_time_zone(text)) {
    return true;
  }
  moment.zone = text.substr(text.size() - (text.ends_with('Z') ? 1 : zone_offset_size));
  text.remove_suffix(moment.zone.size());
  if (moment.zone == "Z") {
    return true;
  }
  std::string_view rest = moment.zone;
  int hours = 0;
  int minutes = 0;
  const bool valid = take_field(rest, rest[0], 0, 14, hours) && take_field(rest, ':', 0, 59, minutes);
  moment.zone_minutes = (hours * 60 + minutes) * (moment.zone[0] == '-' ? -1 : 1);
  return valid && std::abs(moment.zone_minutes) <= max_zone_minutes;
}

void start_next_day(Moment& moment) {
  moment.hour = 0;
  if (++moment.day > days_in_month(moment.year, moment.month)) {
    moment.day = 1;
    moment.year += moment.month / 12;
    moment.month = moment.month % 12 + 1;
  }
}

bool take_time(std::string_view& text, Moment& moment) {
  int second = 0;
  if (!take_field(text, 'T', 0, 24, moment.hour) || !take_field(text, ':', 0, 59, moment.minute) ||
      !take_field(text, ':', 0, 59, second)) {
    return false;
  }
  moment.second = second * decimal_one;
  if (text.starts_with('.') && vocab::all_digits(text.substr(1))) {
    moment.second += parse_decimal(text).value_or(0);
    text = {};
  }
  if (moment.hour < 24) {
    return true;
  }
  start_next_day(moment);
  return moment.minute == 0 && moment.second == 0;
}

}  // namespace

Int128 Moment::instant() const {
  // Years start in March, so that a leap day comes last, and are moved by whole 400-year cycles to be
  // positive.
  constexpr std::int64_t shift = 400'000'000'000;
  const std::int64_t years = year + shift - (month <= 2 ? 1 : 0);
  const std::int64_t days =
      years * 365 + years / 4 - years / 100 + years / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day;
  const Int128 minutes = (Int128{days} * 24 + hour) * 60 + minute - zone_minutes;
  return minutes * 60 * decimal_one + second;
}

std::optional<MomentPrecision> moment_precision_of(std::string_view datatype) {
  using vocab::names::xsd;
  if (datatype == xsd<"dateTime">.iri() || datatype == xsd<"dateTimeStamp">.iri()) {
    return MomentPrecision::second;
  }
  if (datatype == xsd<"date">.iri()) {
    return MomentPrecision::day;
  }
  if (datatype == xsd<"gYearMonth">.iri()) {
    return MomentPrecision::month;
  }
  return datatype == xsd<"gYear">.iri() ? std::optional(MomentPrecision::year) : std::nullopt;
}

std::optional<Moment> parse_moment(std::string_view text, MomentPrecision precision) {
  Moment moment;
  const bool valid = take_zone(text, moment) && take_year(text, moment) &&
                     (precision < MomentPrecision::month || take_field(text, '-', 1, 12, moment.month)) &&
                     (precision < MomentPrecision::day ||
                      take_field(text, '-', 1, days_in_month(moment.year, moment.month), moment.day)) &&
                     (precision < MomentPrecision::second || take_time(text, moment));
  return valid && text.empty() ? std::optional(moment) : std::nullopt;
}

std::optional<Moment> moment_of(const Value& value) {
  if (value.type() != ValueType::date && value.type() != ValueType::date_time) {
    return std::nullopt;
  }
  return parse_moment(value.text(), moment_precision_of(value.datatype()).value_or(MomentPrecision::second));
}

bool has_time_zone(std::string_view text) {
  const std::size_t size = text.size();
  return text.ends_with('Z') || (size > zone_offset_size && text[size - 3] == ':' &&
                                 vocab::contains("+-", text[size - zone_offset_size]));
}

}  // namespace bibgraph::sparql
