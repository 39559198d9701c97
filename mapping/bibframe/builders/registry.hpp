#pragma once

#include <span>

#include "mapping/bibframe/context.hpp"

namespace bibgraph::bibframe {

/// The builders for names, titles, subjects, provision, series, linking entries and items.
std::span<const NamedBuilder> heading_builders();

/// The builders for coded data, numbers and physical description.
std::span<const NamedBuilder> description_builders();

}  // namespace bibgraph::bibframe
