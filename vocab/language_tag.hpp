#pragma once

#include <string_view>

namespace bibgraph::vocab {

/// Whether `tag` is well-formed by BCP 47.
bool is_valid_language_tag(std::string_view tag);

}  // namespace bibgraph::vocab
