#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "endpoint/sparql/syntax/parser.hpp"
#include "endpoint/sparql/syntax/printer.hpp"
#include "endpoint/sparql/values/compare.hpp"
#include "endpoint/sparql/values/evaluator.hpp"

// Parses a query, then prints and evaluates its outermost expressions.
namespace {

using namespace bibgraph::sparql;

class FixedSolution : public Solution {
 public:
  Value value(Variable variable) override {
    return variable % 2 == 0 ? Value::string("Été 12") : Value::integer(variable);
  }
  bool is_bound(Variable /*variable*/) override { return true; }
  bool exists(const Pattern& /*pattern*/) override { return true; }
  std::uint64_t number() override { return 0; }
};

void exercise(const Expression& expression, const Query& query) {
  Environment environment;
  environment.base = query.base;
  environment.max_string_bytes = 1U << 16U;
  FixedSolution solution;
  CompiledExpression compiled(expression, environment);
  std::string text = to_text(expression, query);
  if (const auto term = compiled.evaluate_term(solution)) {
    append_sort_key(text, Value::of(*term));
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const Query query =
        parse_query({reinterpret_cast<const char*>(data), size}, {.base = "http://example.org/a/b"});
    for (const Expression& filter : query.select.where.filters) {
      exercise(filter, query);
    }
    for (const Assignment& assignment : query.select.assignments) {
      exercise(assignment.expression, query);
    }
  } catch (const SyntaxError&) {
  } catch (const ValueTooLarge&) {
  }
  return 0;
}
