#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "endpoint/sparql/values/value.hpp"

// Integers have 128 bits. Decimals are integers scaled by 10^18: 20 digits before the point and 18 after it.
// What does not fit is an error, never a wrong number.
namespace bibgraph::sparql {

inline constexpr Int128 decimal_one = 1'000'000'000'000'000'000;

std::optional<Int128> parse_integer(std::string_view text);
/// Scaled; digits after the 18th place are dropped.
std::optional<Int128> parse_decimal(std::string_view text);
/// `type` is float_number or double_number.
std::optional<double> parse_floating(std::string_view text, ValueType type);

/// The canonical form of a number: 12, 12.0, 1.2E1.
std::string number_text(const Value& number);
/// What the cast to xsd:string gives: 12 for all three.
std::string plain_number_text(const Value& number);

/// A number as a scaled decimal, or as an integer without its fraction, if it fits.
std::optional<Int128> to_decimal(const Value& number);
std::optional<Int128> to_integer(const Value& number);

std::partial_ordering compare_numbers(const Value& left, const Value& right);

enum class Rounding : std::uint8_t { down, up, nearest };

/// These take any value, and give an error for what is not a number. `sign` is one of + - * /.
Value calculate(char sign, const Value& left, const Value& right);
Value negated(const Value& number);
Value rounded(const Value& number, Rounding rounding);

}  // namespace bibgraph::sparql
