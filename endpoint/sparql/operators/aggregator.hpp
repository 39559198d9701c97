#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "endpoint/sparql/operators/context.hpp"

namespace bibgraph::sparql::engine {

/// An aggregate whose argument has been put into variables.
struct Aggregation {
  const Aggregate* aggregate = nullptr;
  /// None for COUNT(*), all visible variables for COUNT(DISTINCT *), else one.
  std::vector<Variable> inputs;
  /// Whether its results need canonical ids.
  bool canonical = false;
};

/// Computes one aggregate for all groups, which are numbered from 0.
class Aggregator {
 public:
  virtual ~Aggregator() = default;

  /// `groups` has the group of each row, and is below `group_count`. `weights` is null or as in Demand.
  virtual void add(const Batch& batch, std::span<const std::uint32_t> groups, std::size_t group_count,
                   const Id* weights) = 0;
  /// no_id for an error. Also for a group that has no rows.
  virtual Id result(std::uint32_t group) = 0;
};

std::unique_ptr<Aggregator> make_aggregator(Context& context, const Aggregation& aggregation);

}  // namespace bibgraph::sparql::engine
