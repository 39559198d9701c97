#include "endpoint/sparql/values/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

using Magnitude = __uint128_t;

constexpr int decimal_places = 18;
constexpr Magnitude largest_magnitude = ~Magnitude{0} >> 1U;

Magnitude magnitude_of(Int128 number) {
  return number < 0 ? -static_cast<Magnitude>(number) : static_cast<Magnitude>(number);
}

std::optional<Int128> with_sign(Magnitude magnitude, bool negative) {
  if (magnitude > largest_magnitude) {
    return std::nullopt;
  }
  return negative ? -static_cast<Int128>(magnitude) : static_cast<Int128>(magnitude);
}

/// Sets `total` to total * factor + addend; false on overflow.
bool multiply_add(Magnitude& total, Magnitude factor, Magnitude addend) {
  return !__builtin_mul_overflow(total, factor, &total) && !__builtin_add_overflow(total, addend, &total);
}

bool take_minus_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) {
    text.remove_prefix(1);
  }
  return negative;
}

bool append_digits(Magnitude& total, std::string_view digits) {
  return std::all_of(digits.begin(), digits.end(),
                     [&](char digit) { return multiply_add(total, 10, digit - '0'); });
}

bool is_unsigned_decimal(std::string_view text) {
  const auto digits = static_cast<std::size_t>(std::count_if(text.begin(), text.end(), vocab::is_digit));
  return digits > 0 && text.size() == digits + (vocab::contains(text, '.') ? 1U : 0U);
}

std::optional<Int128> integer_product(Int128 left, Int128 right) {
  Magnitude total = magnitude_of(left);
  return multiply_add(total, magnitude_of(right), 0) ? with_sign(total, (left < 0) != (right < 0))
                                                     : std::nullopt;
}

std::optional<Int128> decimal_product(Int128 left, Int128 right) {
  const Magnitude factor = magnitude_of(right);
  const Magnitude fraction = magnitude_of(left) % decimal_one;
  const Magnitude of_fraction =
      fraction * (factor / decimal_one) + fraction * (factor % decimal_one) / decimal_one;
  Magnitude total = magnitude_of(left) / decimal_one;
  return multiply_add(total, factor, of_fraction) ? with_sign(total, (left < 0) != (right < 0))
                                                  : std::nullopt;
}

/// A scaled decimal, from two numbers of the same scale.
std::optional<Int128> exact_quotient(Int128 left, Int128 right) {
  if (right == 0) {
    return std::nullopt;
  }
  Magnitude divisor = magnitude_of(right);
  Magnitude total = magnitude_of(left) / divisor;
  Magnitude rest = magnitude_of(left) % divisor;
  if (divisor > largest_magnitude / 10) {
    divisor /= 10;
    rest /= 10;
  }
  for (int place = 0; place < decimal_places; ++place) {
    rest *= 10;
    if (!multiply_add(total, 10, rest / divisor)) {
      return std::nullopt;
    }
    rest %= divisor;
  }
  return with_sign(total, (left < 0) != (right < 0));
}

std::optional<Int128> exact_sum(Int128 left, Int128 right) {
  Int128 sum = 0;
  return __builtin_add_overflow(left, right, &sum) ? std::nullopt : with_sign(magnitude_of(sum), sum < 0);
}

Value calculate_exactly(char sign, Int128 left, Int128 right, bool integers) {
  std::optional<Int128> result;
  if (sign == '/') {
    result = exact_quotient(left, right);
  } else if (sign == '*') {
    result = integers ? integer_product(left, right) : decimal_product(left, right);
  } else {
    result = exact_sum(left, sign == '-' ? -right : right);
  }
  if (!result) {
    return {};
  }
  return integers && sign != '/' ? Value::integer(*result) : Value::decimal(*result);
}

double promoted(const Value& number, ValueType type) {
  return type == ValueType::float_number ? static_cast<float>(number.to_double()) : number.to_double();
}

double calculate_floating(char sign, double left, double right) {
  switch (sign) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    default:
      return left / right;
  }
}

/// The fewest digits that identify a finite float or double.
std::string shortest_digits(const Value& number, std::chars_format format) {
  std::array<char, 400> buffer{};
  char* const last = buffer.data() + buffer.size();
  const double value = number.to_double();
  const auto result = number.type() == ValueType::float_number
                          ? std::to_chars(buffer.data(), last, static_cast<float>(value), format)
                          : std::to_chars(buffer.data(), last, value, format);
  return {buffer.data(), result.ptr};
}

std::string floating_text(const Value& number) {
  const double value = number.to_double();
  if (std::isnan(value)) {
    return "NaN";
  }
  if (std::isinf(value)) {
    return value < 0 ? "-INF" : "INF";
  }
  const std::string digits = shortest_digits(number, std::chars_format::scientific);
  std::string_view exponent = digits;
  const std::string_view mantissa = vocab::take_until(exponent, 'e');
  return fmt::format("{}{}E{}", mantissa, vocab::contains(mantissa, '.') ? "" : ".0",
                     parse_integer(exponent).value_or(0));
}

std::string decimal_text(Int128 scaled) {
  const Magnitude magnitude = magnitude_of(scaled);
  std::string text = fmt::format("{}{}.{:018}", scaled < 0 ? "-" : "", magnitude / decimal_one,
                                 static_cast<std::uint64_t>(magnitude % decimal_one));
  text.resize(std::max(text.find_last_not_of('0') + 1, text.find('.') + 2));
  return text;
}

std::partial_ordering compare_exactly(Int128 left, Int128 right) {
  if (left == right) {
    return std::partial_ordering::equivalent;
  }
  return left < right ? std::partial_ordering::less : std::partial_ordering::greater;
}

double rounded_floating(double number, Rounding rounding) {
  const double below = std::floor(number);
  const bool up = rounding == Rounding::up || (rounding == Rounding::nearest && number - below >= 0.5);
  return up ? std::ceil(number) : below;
}

}  // namespace

std::optional<Int128> parse_integer(std::string_view text) {
  const bool negative = take_minus_sign(text);
  Magnitude total = 0;
  return vocab::all_digits(text) && append_digits(total, text) ? with_sign(total, negative) : std::nullopt;
}

std::optional<Int128> parse_decimal(std::string_view text) {
  const bool negative = take_minus_sign(text);
  if (!is_unsigned_decimal(text)) {
    return std::nullopt;
  }
  constexpr std::string_view zeros = "000000000000000000";
  const std::string_view whole = vocab::take_until(text, '.');
  const std::string_view fraction = text.substr(0, decimal_places);
  Magnitude total = 0;
  const bool fits = append_digits(total, whole) && append_digits(total, fraction) &&
                    append_digits(total, zeros.substr(fraction.size()));
  return fits ? with_sign(total, negative) : std::nullopt;
}

std::optional<double> parse_floating(std::string_view text, ValueType type) {
  if (text == "NaN") {
    return std::numeric_limits<double>::quiet_NaN();
  }
  const double sign = take_minus_sign(text) ? -1 : 1;
  if (text == "INF") {
    return sign * std::numeric_limits<double>::infinity();
  }
  const std::size_t mark = text.find_first_of("eE");
  std::string_view exponent = mark == std::string_view::npos ? "0" : text.substr(mark + 1);
  take_minus_sign(exponent);
  if (!is_unsigned_decimal(text.substr(0, mark)) || !vocab::all_digits(exponent)) {
    return std::nullopt;
  }
  // Unlike from_chars, these round to zero and to infinity as XSD asks. The program never leaves the C
  // locale.
  const std::string digits(text);
  return sign * (type == ValueType::float_number ? std::strtof(digits.c_str(), nullptr)
                                                 : std::strtod(digits.c_str(), nullptr));
}

std::string number_text(const Value& number) {
  if (number.type() == ValueType::integer) {
    return fmt::format("{}", number.exact());
  }
  return number.type() == ValueType::decimal ? decimal_text(number.exact()) : floating_text(number);
}

std::string plain_number_text(const Value& number) {
  const double size = std::abs(number.to_double());
  if (number.type() >= ValueType::float_number && (size == 0 || (size >= 1e-6 && size < 1e6))) {
    return shortest_digits(number, std::chars_format::fixed);
  }
  std::string text = number_text(number);
  if (text.ends_with(".0")) {
    text.resize(text.size() - 2);
  }
  return text;
}

std::optional<Int128> to_decimal(const Value& number) {
  if (number.type() <= ValueType::decimal) {
    return number.type() == ValueType::decimal ? number.exact()
                                               : integer_product(number.exact(), decimal_one);
  }
  return parse_decimal(shortest_digits(number, std::chars_format::fixed));
}

std::optional<Int128> to_integer(const Value& number) {
  if (number.type() <= ValueType::decimal) {
    return number.type() == ValueType::decimal ? number.exact() / decimal_one : number.exact();
  }
  if (std::abs(number.to_double()) < static_cast<double>(largest_magnitude)) {
    return static_cast<Int128>(number.to_double());
  }
  return std::nullopt;
}

std::partial_ordering compare_numbers(const Value& left, const Value& right) {
  const ValueType type = std::max(left.type(), right.type());
  if (type >= ValueType::float_number) {
    return promoted(left, type) <=> promoted(right, type);
  }
  if (left.type() == right.type()) {
    return compare_exactly(left.exact(), right.exact());
  }
  // An integer that does not fit a decimal is beyond every decimal.
  const std::optional<Int128> first = to_decimal(left);
  const std::optional<Int128> second = to_decimal(right);
  if (first && second) {
    return compare_exactly(*first, *second);
  }
  return first ? compare_exactly(0, right.exact()) : compare_exactly(left.exact(), 0);
}

Value calculate(char sign, const Value& left, const Value& right) {
  if (!left.is_number() || !right.is_number()) {
    return {};
  }
  const ValueType type = std::max(left.type(), right.type());
  if (type >= ValueType::float_number) {
    return Value::floating(calculate_floating(sign, promoted(left, type), promoted(right, type)), type);
  }
  if (type == ValueType::integer) {
    return calculate_exactly(sign, left.exact(), right.exact(), true);
  }
  const std::optional<Int128> first = to_decimal(left);
  const std::optional<Int128> second = to_decimal(right);
  return first && second ? calculate_exactly(sign, *first, *second, false) : Value();
}

Value negated(const Value& number) {
  return calculate('*', number, Value::integer(-1));
}

Value rounded(const Value& number, Rounding rounding) {
  if (!number.is_number()) {
    return {};
  }
  if (number.type() == ValueType::integer) {
    return Value::integer(number.exact());
  }
  if (number.type() != ValueType::decimal) {
    return Value::floating(rounded_floating(number.to_double(), rounding), number.type());
  }
  const Int128 fraction = (number.exact() % decimal_one + decimal_one) % decimal_one;
  const bool up =
      rounding == Rounding::up ? fraction > 0 : rounding == Rounding::nearest && fraction >= decimal_one / 2;
  return calculate_exactly('+', number.exact(), (up ? decimal_one : 0) - fraction, false);
}

}  // namespace bibgraph::sparql
