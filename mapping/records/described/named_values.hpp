#pragma once

#include <string_view>
#include <vector>

#include "mapping/records/builder.hpp"

// Sources that are flat lists of names and values.
namespace bibgraph::records {

struct NamedValue {
  std::string_view name;
  std::string_view value;
};

/// A name that has several values is repeated. The text must last as long as the record.
using NamedValues = std::vector<NamedValue>;

/// Simple or qualified Dublin Core, by the local names of its elements.
void describe_dublin_core(const NamedValues& elements, RecordBuilder& builder);

/// A VuFind document, by the names of its Solr fields or of its API: the MARC record in `fullrecord` if there
/// is one, else the other fields.
void describe_index_document(const NamedValues& fields, RecordBuilder& builder);

/// Whether VuFind's standard index has a field called `name`.
bool is_index_field(std::string_view name);

}  // namespace bibgraph::records
