#pragma once

#include <string_view>

#include "mapping/records/builder.hpp"

namespace bibgraph::records {

/// Parses VuFind's `fullrecord` if it is MARC: ISO 2709 (with real delimiters, or `#30;` for them), MARCXML
/// or MARC-in-JSON. False, with the builder empty again, if it is something else or cannot be read.
bool parse_full_record(std::string_view text, RecordBuilder& builder);

}  // namespace bibgraph::records
