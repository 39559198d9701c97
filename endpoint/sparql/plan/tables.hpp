#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "endpoint/sparql/operators/operator.hpp"

// Solutions that are known before the plan runs.
namespace bibgraph::sparql::engine {

/// `?literal bibgraph:matches "words pref*"` searches the store's word index.
inline constexpr std::string_view matches_predicate = "urn:bibgraph:matches";

std::shared_ptr<const Batch> values_table(Context& context, const InlineData& data);
std::shared_ptr<const Batch> column_table(Context& context, Variable variable, std::span<const Id> ids);

bool is_word_search(const TriplePattern& triple);
/// Throws io::UsageError unless the subject is a variable and the object a literal.
std::shared_ptr<const Batch> word_search_table(Context& context, const TriplePattern& triple);

}  // namespace bibgraph::sparql::engine
