#pragma once

#include <array>
#include <string_view>

#include "endpoint/sparql/syntax/algebra.hpp"

// Spellings that the parser and the printer share.
namespace bibgraph::sparql {

struct AggregateKeyword {
  std::string_view spelling;
  AggregateKind kind;
};

/// In the order of AggregateKind.
inline constexpr std::array aggregate_keywords = {
    AggregateKeyword{"COUNT", AggregateKind::count},
    AggregateKeyword{"SUM", AggregateKind::sum},
    AggregateKeyword{"AVG", AggregateKind::average},
    AggregateKeyword{"MIN", AggregateKind::minimum},
    AggregateKeyword{"MAX", AggregateKind::maximum},
    AggregateKeyword{"SAMPLE", AggregateKind::sample},
    AggregateKeyword{"GROUP_CONCAT", AggregateKind::group_concat},
};

struct ComparisonSymbol {
  std::string_view spelling;
  ExpressionKind kind;
};

inline constexpr std::array comparison_symbols = {
    ComparisonSymbol{"=", ExpressionKind::equal},   ComparisonSymbol{"!=", ExpressionKind::not_equal},
    ComparisonSymbol{"<", ExpressionKind::less},    ComparisonSymbol{"<=", ExpressionKind::less_or_equal},
    ComparisonSymbol{">", ExpressionKind::greater}, ComparisonSymbol{">=", ExpressionKind::greater_or_equal},
};

}  // namespace bibgraph::sparql
