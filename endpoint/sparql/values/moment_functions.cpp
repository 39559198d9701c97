#include <array>
#include <cstdlib>
#include <string>

#include "endpoint/sparql/values/functions.hpp"
#include "endpoint/sparql/values/moment.hpp"
#include "endpoint/sparql/values/workspace.hpp"
#include "vocab/name.hpp"

namespace bibgraph::sparql {
namespace {

Value call_now(const Call& call) {
  return Value::typed(call.workspace.environment().now, vocab::names::xsd<"dateTime">.iri());
}

/// A year has no month, and a date no hours.
template <auto Field, MomentPrecision Needed>
Value call_moment_field(const Call& call) {
  const std::optional<Moment> moment = moment_of(call[0]);
  return moment && moment_precision_of(call[0].datatype()) >= Needed ? Value::integer((*moment).*Field)
                                                                     : Value();
}

Value call_seconds(const Call& call) {
  const std::optional<Moment> moment = moment_of(call[0]);
  return moment && call[0].type() == ValueType::date_time ? Value::decimal(moment->second) : Value();
}

Value call_timezone(const Call& call) {
  const std::optional<Moment> moment = moment_of(call[0]);
  if (!moment || moment->zone.empty()) {
    return {};
  }
  const int minutes = std::abs(moment->zone_minutes);
  const auto part = [](int count, char unit) {
    return count == 0 ? std::string() : std::to_string(count) + unit;
  };
  const std::string_view duration =
      call.workspace.join({moment->zone_minutes < 0 ? "-PT" : "PT", part(minutes / 60, 'H'),
                           part(minutes % 60, 'M'), minutes == 0 ? "0S" : ""});
  return Value::typed(duration, vocab::names::xsd<"dayTimeDuration">.iri());
}

Value call_tz(const Call& call) {
  const std::optional<Moment> moment = moment_of(call[0]);
  return moment ? Value::string(moment->zone) : Value();
}

}  // namespace

std::span<const Function> moment_functions() {
  static constexpr std::array functions = {
      Function{"NOW", 0, 0, call_now},
      Function{"YEAR", 1, 1, call_moment_field<&Moment::year, MomentPrecision::year>},
      Function{"MONTH", 1, 1, call_moment_field<&Moment::month, MomentPrecision::month>},
      Function{"DAY", 1, 1, call_moment_field<&Moment::day, MomentPrecision::day>},
      Function{"HOURS", 1, 1, call_moment_field<&Moment::hour, MomentPrecision::second>},
      Function{"MINUTES", 1, 1, call_moment_field<&Moment::minute, MomentPrecision::second>},
      Function{"SECONDS", 1, 1, call_seconds},
      Function{"TIMEZONE", 1, 1, call_timezone},
      Function{"TZ", 1, 1, call_tz},
  };
  return functions;
}

}  // namespace bibgraph::sparql
