#pragma once

#include "endpoint/store/building/row_runs.hpp"
#include "endpoint/store/building/workshop.hpp"

namespace bibgraph::store {

/// Merges `runs` into the index of `order`, without duplicates, and enters in the manifest the figures that
/// this order shows; its predicates must be listed already. The four orders may be written at once.
void write_index(Workshop& workshop, Order order, RowRuns runs);

}  // namespace bibgraph::store
