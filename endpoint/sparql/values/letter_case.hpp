#pragma once

#include <string_view>

#include "endpoint/sparql/values/workspace.hpp"

// Unicode's full case mappings, for no language in particular: "ß" becomes "SS", and a final "Σ" becomes "ς".
namespace bibgraph::sparql {

std::string_view lower_case(std::string_view text, Workspace& workspace);
std::string_view upper_case(std::string_view text, Workspace& workspace);

}  // namespace bibgraph::sparql
