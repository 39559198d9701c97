#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "endpoint/store/builder.hpp"
#include "exporter/settings.hpp"
#include "exporter/sorted_inputs.hpp"

namespace bibgraph::catalogue {

using exporter::RdfInput;

/// Reads `inputs` into the builder's feeds on all threads, as batches from `first_batch` on. No two files
/// share a blank node. Returns the base that the first file's IRIs seem to have been minted under, or "".
std::string feed_rdf(store::Builder& builder, std::span<const RdfInput> inputs, std::uint64_t first_batch,
                     const exporter::RunOptions& options);

}  // namespace bibgraph::catalogue
