#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "endpoint/sparql/syntax/algebra.hpp"
#include "endpoint/sparql/values/value.hpp"
#include "io/error.hpp"

namespace bibgraph::sparql {

/// A string or a regular expression grew past its limit. It ends the query, because an error value would
/// drop solutions in silence.
class ValueTooLarge : public io::Error {
 public:
  using io::Error::Error;
};

/// What the expressions of one run of a query share. One thread uses it.
struct Environment {
  /// Reads the clock for NOW().
  Environment();

  std::string base;
  /// The most text that one evaluation of an expression, or one GROUP_CONCAT, may build.
  std::size_t max_string_bytes = std::size_t{64} << 20U;
  /// If set, called now and then during work on long strings and large expressions. It throws to stop.
  std::function<void()> checkpoint;
  /// If set, told of memory that compiled expressions take and keep (regular expressions, text buffers). It
  /// throws to stop.
  std::function<void(std::size_t bytes)> charge;

  std::string now;
  std::uint64_t blank_nodes = 0;  ///< The number that BNODE() has made. Its labels start with "q-".
};

/// The solution that an expression is evaluated on.
class Solution {
 public:
  virtual ~Solution() = default;

  /// An error if unbound. Its text must last until the caller is done with the expression's result.
  virtual Value value(Variable variable) = 0;
  virtual bool is_bound(Variable variable) = 0;
  /// `pattern` is the very object that Expression::pattern points at.
  virtual bool exists(const Pattern& pattern) = 0;
  /// For BNODE("label"): differs between solutions, and is the same for all assignments to one solution.
  /// The position of the solution in the operator's input will do.
  virtual std::uint64_t number() = 0;
};

/// An expression made ready for many solutions. The expression and the environment must outlive it.
class CompiledExpression {
 public:
  CompiledExpression(const Expression& expression, Environment& environment);
  CompiledExpression(CompiledExpression&& other) noexcept;
  CompiledExpression& operator=(CompiledExpression&& other) noexcept;
  ~CompiledExpression();

  /// The text of the result lasts until the next call on this object.
  Value evaluate(Solution& solution);
  /// The same as a term; none for an error.
  std::optional<vocab::Term> evaluate_term(Solution& solution);
  /// Whether the solution passes FILTER(expression).
  bool holds(Solution& solution);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bibgraph::sparql
