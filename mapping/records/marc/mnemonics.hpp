#pragma once

#include <string>
#include <string_view>

#include "mapping/records/builder.hpp"

namespace bibgraph::records {

/// Appends one subfield of the field `tag` with MARCMaker's names for characters, such as `{dollar}`,
/// `{acute}e` and `{esc}(N`, replaced. Other text in braces stays.
void append_without_mnemonics(std::string& out, std::string_view text, std::string_view tag,
                              RecordBuilder& builder);

}  // namespace bibgraph::records
