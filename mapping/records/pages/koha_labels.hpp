#pragma once

#include <span>
#include <string_view>

#include "mapping/records/described/description.hpp"

namespace bibgraph::records {

/// A labelled part of Koha's detail page.
struct KohaLabel {
  std::string_view names;  ///< In English and Spanish, each with its colon and then a `|`.
  void (*add)(Description&, std::string_view text);
  bool is_prose = false;  ///< Its text may hold the words of a label, so only a new line can end it.
};

std::span<const KohaLabel> koha_labels();

}  // namespace bibgraph::records
