#pragma once

#include <array>
#include <memory>
#include <vector>

#include "endpoint/store/building/segment.hpp"
#include "endpoint/store/building/term_numbering.hpp"
#include "endpoint/store/building/workshop.hpp"

namespace bibgraph::store {

/// All statements in sorted runs of one order, as its index stores them but with duplicates.
struct RowRuns {
  std::unique_ptr<ScratchFile> scratch;
  std::vector<Spool> runs;
};

/// Gives the segments' rows their ids and sorts them, a bufferful at a time. The result is indexed by Order.
std::array<RowRuns, all_orders.size()> sort_rows(Workshop& workshop, const std::vector<Segment>& segments,
                                                 const TermNumbering& numbering);

}  // namespace bibgraph::store
