#pragma once

#include "mapping/records/reader.hpp"

namespace bibgraph::records {

/// What kind of record this is. Adds the cause for one that is not to be mapped.
Outcome classify(const Record& record, Diagnostics& diagnostics);

}  // namespace bibgraph::records
