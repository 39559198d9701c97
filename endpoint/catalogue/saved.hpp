#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "endpoint/catalogue/rdf_inputs.hpp"
#include "endpoint/store/builder.hpp"
#include "endpoint/store/store.hpp"
#include "exporter/settings.hpp"

// What a store keeps for its updates, as metadata and attachments. The keys are part of the store's format.
namespace bibgraph::catalogue {

/// Holds the records in records::Format::archive, as zstd frames.
inline constexpr std::string_view records_attachment = "records";

void save_settings(store::Builder& builder, const exporter::MappingSettings& settings);
/// Nothing if the store was loaded from RDF alone.
std::optional<exporter::MappingSettings> saved_settings(const store::Store& store);

/// Keeps copies of the RDF files that were loaded beside records.
void save_rdf(store::Builder& builder, const std::vector<RdfInput>& inputs);
std::vector<RdfInput> saved_rdf(const store::Store& store);

io::InputFile saved_records(const store::Store& store);

}  // namespace bibgraph::catalogue
