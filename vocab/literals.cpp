#include "vocab/literals.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "vocab/name.hpp"
#include "vocab/text.hpp"

namespace bibgraph::vocab {
namespace {

/// Reads a lexical form from the left. A method that returns false may have consumed some of it.
class Lexeme {
 public:
  explicit Lexeme(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool ended() const { return rest_.empty(); }

  bool take(std::string_view expected) {
    const bool found = rest_.starts_with(expected);
    rest_.remove_prefix(found ? expected.size() : 0);
    return found;
  }

  bool take_one_of(std::string_view characters) {
    return !ended() && contains(characters, rest_.front()) && take(rest_.substr(0, 1));
  }

  std::string_view run_of(std::string_view characters) {
    const std::string_view run = rest_.substr(0, rest_.find_first_not_of(characters));
    rest_.remove_prefix(run.size());
    return run;
  }

  std::string_view digits() { return run_of("0123456789"); }

  /// Exactly two digits, from `least` to `most`.
  bool pair(int least, int most) {
    const std::string_view run = digits();
    last_pair_ = run.size() == 2 ? (run[0] - '0') * 10 + (run[1] - '0') : -1;
    return last_pair_ >= least && last_pair_ <= most;
  }

  bool decimal() {
    take_one_of("+-");
    const bool whole = !digits().empty();
    return (take(".") && !digits().empty()) || whole;
  }

  bool year() {
    take("-");
    const std::string_view run = digits();
    if (run.size() < 4 || (run.size() > 4 && run[0] == '0')) {
      return false;
    }
    int number = 0;
    std::from_chars(run.data() + run.size() - 4, run.data() + run.size(), number);
    leap_ = number % 4 == 0 && (number % 100 != 0 || number % 400 == 0);
    return true;
  }

  bool month() { return take("-") && pair(1, 12); }

  /// The day of the month just read.
  bool day() {
    const std::array<int, 12> days{31, leap_ ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return take("-") && pair(1, days[last_pair_ - 1]);
  }

  bool date() { return year() && month() && day(); }

  bool time() {
    if (take("24:00:00")) {
      return !take(".") || !run_of("0").empty();
    }
    return pair(0, 23) && take(":") && pair(0, 59) && take(":") && pair(0, 59) &&
           (!take(".") || !digits().empty());
  }

  /// An optional time zone, and the end.
  bool zone() {
    if (take_one_of("+-")) {
      return (take("14:00") || (pair(0, 13) && take(":") && pair(0, 59))) && ended();
    }
    take("Z");
    return ended();
  }

  /// Numbers followed by some of `units`, in their order; false if there is none.
  bool duration_parts(std::string_view units) {
    bool any = false;
    while (!digits().empty()) {
      const bool fraction = take(".");
      if (fraction && digits().empty()) {
        return false;
      }
      const std::size_t unit = ended() ? std::string_view::npos : units.find(rest_.front());
      if (unit == std::string_view::npos || (fraction && units[unit] != 'S')) {
        return false;
      }
      rest_.remove_prefix(1);
      units.remove_prefix(unit + 1);
      any = true;
    }
    return any;
  }

 private:
  std::string_view rest_;
  int last_pair_ = 1;
  bool leap_ = true;
};

bool is_duration(std::string_view text, std::string_view date_units, std::string_view time_units) {
  Lexeme lexeme(text);
  lexeme.take("-");
  if (!lexeme.take("P")) {
    return false;
  }
  if (!lexeme.take("T")) {
    if (!lexeme.duration_parts(date_units)) {
      return false;
    }
    if (!lexeme.take("T")) {
      return lexeme.ended();
    }
  }
  return lexeme.duration_parts(time_units) && lexeme.ended();
}

bool is_floating(std::string_view text) {
  if (text == "INF" || text == "+INF" || text == "-INF" || text == "NaN") {
    return true;
  }
  Lexeme lexeme(text);
  if (!lexeme.decimal()) {
    return false;
  }
  if (!lexeme.take_one_of("eE")) {
    return lexeme.ended();
  }
  lexeme.take_one_of("+-");
  return !lexeme.digits().empty() && lexeme.ended();
}

struct IntegerType {
  std::string_view name;
  __int128_t least;
  __int128_t most;
};

constexpr __int128_t unbounded = __int128_t{1} << 100U;

template <typename T>
constexpr IntegerType bounded_like(std::string_view name) {
  return {name, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
}

constexpr std::array integer_types{
    IntegerType{"integer", -unbounded, unbounded},
    IntegerType{"nonNegativeInteger", 0, unbounded},
    IntegerType{"positiveInteger", 1, unbounded},
    IntegerType{"nonPositiveInteger", -unbounded, 0},
    IntegerType{"negativeInteger", -unbounded, -1},
    bounded_like<std::int64_t>("long"),
    bounded_like<std::int32_t>("int"),
    bounded_like<std::int16_t>("short"),
    bounded_like<std::int8_t>("byte"),
    bounded_like<std::uint64_t>("unsignedLong"),
    bounded_like<std::uint32_t>("unsignedInt"),
    bounded_like<std::uint16_t>("unsignedShort"),
    bounded_like<std::uint8_t>("unsignedByte"),
};

bool is_integer(std::string_view text, const IntegerType& type) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
  if (!all_digits(text)) {
    return false;
  }
  __int128_t value = 0;
  for (const char digit : text) {
    value = std::min(unbounded, value * 10 + (digit - '0'));
  }
  value = negative ? -value : value;
  return value >= type.least && value <= type.most;
}

bool is_valid_xsd(std::string_view text, std::string_view type) {
  Lexeme lexeme(text);
  if (type == "date") {
    return lexeme.date() && lexeme.zone();
  }
  if (type == "dateTime" || type == "dateTimeStamp") {
    return lexeme.date() && lexeme.take("T") && lexeme.time() && (type == "dateTime" || !lexeme.ended()) &&
           lexeme.zone();
  }
  if (type == "gYear" || type == "gYearMonth") {
    return lexeme.year() && (type == "gYear" || lexeme.month()) && lexeme.zone();
  }
  if (type == "gMonth" || type == "gMonthDay") {
    return lexeme.take("-") && lexeme.month() && (type == "gMonth" || lexeme.day()) && lexeme.zone();
  }
  if (type == "gDay") {
    return lexeme.take("--") && lexeme.day() && lexeme.zone();
  }
  if (type == "time") {
    return lexeme.time() && lexeme.zone();
  }
  if (type == "duration" || type == "dayTimeDuration") {
    return is_duration(text, type == "duration" ? "YMD" : "D", "HMS");
  }
  if (type == "yearMonthDuration") {
    return is_duration(text, "YM", "");
  }
  if (type == "decimal") {
    return lexeme.decimal() && lexeme.ended();
  }
  if (type == "double" || type == "float") {
    return is_floating(text);
  }
  if (type == "boolean") {
    return text == "true" || text == "false" || text == "1" || text == "0";
  }
  const auto* integer = std::find_if(integer_types.begin(), integer_types.end(),
                                     [type](const IntegerType& candidate) { return candidate.name == type; });
  return integer == integer_types.end() || is_integer(text, *integer);
}

/// One EDTF date: "1984", "19XX~", "2001-21", "1985-04-XX", "Y170000002".
bool is_edtf_date(std::string_view text) {
  if (text.starts_with('Y')) {
    return is_floating(text.substr(1));
  }
  if (contains(text, 'T')) {
    return is_valid_xsd(text, "dateTime") || is_valid_xsd(std::string(text) + ":00", "dateTime");
  }
  std::string bare;
  std::copy_if(text.begin(), text.end(), std::back_inserter(bare),
               [](char c) { return !contains("?~%", c); });
  constexpr std::string_view digit_or_unknown = "0123456789X";
  Lexeme lexeme(bare);
  lexeme.take("-");
  if (lexeme.run_of(digit_or_unknown).size() != 4) {
    return false;
  }
  const std::string_view month = lexeme.take("-") ? lexeme.run_of(digit_or_unknown) : "XX";
  const bool has_day = lexeme.take("-");
  const std::string_view day = has_day ? lexeme.run_of(digit_or_unknown) : "XX";
  const auto within = [](std::string_view part, std::string_view least, std::string_view most) {
    return part.size() == 2 && (contains(part, 'X') || (part >= least && part <= most));
  };
  if (has_day && !contains(bare, 'X')) {
    return is_valid_xsd(bare, "date");
  }
  const bool is_season = !has_day && within(month, "21", "41");
  return lexeme.ended() && (is_season || within(month, "01", "12")) && within(day, "01", "31");
}

bool is_edtf(std::string_view text) {
  const auto is_open = [](std::string_view end) { return end.empty() || end == ".."; };
  const auto is_range = [&](std::string_view from, std::string_view to) {
    return (is_open(from) || is_edtf_date(from)) && (is_open(to) || is_edtf_date(to)) &&
           !(is_open(from) && is_open(to));
  };
  if ((text.starts_with('[') && text.ends_with(']')) || (text.starts_with('{') && text.ends_with('}'))) {
    const std::vector<std::string_view> members = split(text.substr(1, text.size() - 2), ',');
    return std::all_of(members.begin(), members.end(), [&](std::string_view member) {
      const std::size_t dots = member.find("..");
      return dots == std::string_view::npos ? is_edtf_date(member)
                                            : is_range(member.substr(0, dots), member.substr(dots + 2));
    });
  }
  const std::size_t slash = text.find('/');
  return slash == std::string_view::npos ? is_edtf_date(text)
                                         : is_range(text.substr(0, slash), text.substr(slash + 1));
}

}  // namespace

bool is_valid_literal(std::string_view text, std::string_view datatype) {
  constexpr std::string_view xsd = names::xsd<"">.iri();
  if (datatype.starts_with(xsd)) {
    return is_valid_xsd(text, datatype.substr(xsd.size()));
  }
  return datatype != "http://id.loc.gov/datatypes/edtf" || is_edtf(text);
}

}  // namespace bibgraph::vocab
