#pragma once

#include <cstdint>
#include <span>

#include "endpoint/sparql/columns/terms.hpp"

namespace bibgraph::sparql::engine {

/// Gives each of `ids` a number, such that the numbers ascend in the order of ORDER BY and are equal for
/// terms that tie. It decodes terms only if some are typed or computed, and then each distinct one once.
void rank_terms(const Terms& terms, Budget& budget, std::span<const Id> ids, Buffer<std::uint32_t>& ranks);

}  // namespace bibgraph::sparql::engine
