#include <array>
#include <cmath>

#include "endpoint/sparql/values/functions.hpp"
#include "endpoint/sparql/values/numbers.hpp"
#include "endpoint/sparql/values/workspace.hpp"

namespace bibgraph::sparql {
namespace {

Value call_abs(const Call& call) {
  return calculate('*', call[0], Value::integer(std::signbit(call[0].to_double()) ? -1 : 1));
}

template <Rounding How>
Value call_round(const Call& call) {
  return rounded(call[0], How);
}

Value call_rand(const Call& call) {
  constexpr int mantissa_bits = 53;
  return Value::floating(
      std::ldexp(static_cast<double>(call.workspace.random() >> (64 - mantissa_bits)), -mantissa_bits));
}

}  // namespace

std::span<const Function> number_functions() {
  static constexpr std::array functions = {
      Function{"ABS", 1, 1, call_abs},
      Function{"ROUND", 1, 1, call_round<Rounding::nearest>},
      Function{"CEIL", 1, 1, call_round<Rounding::up>},
      Function{"FLOOR", 1, 1, call_round<Rounding::down>},
      Function{"RAND", 0, 0, call_rand},
  };
  return functions;
}

}  // namespace bibgraph::sparql
