#pragma once

#include <string_view>

namespace bibgraph::records {

/// A kind of resource, and how MARC 21 codes it.
struct Genre {
  std::string_view term;   ///< For 655; empty where the leader says it all.
  char type;               ///< Leader/06.
  char level;              ///< Leader/07.
  char contents;           ///< 008/24, or a blank.
  std::string_view words;  ///< What sources call it: lower case without accents or blanks, `|` after each.
};

/// The genre that a `dc:type` or a catalogue's format names, in words or as a URI; null if none does. Of two
/// results, the one at the lower address is the more specific.
const Genre* find_genre(std::string_view text);

/// Whether a format such as "eBook" says that the resource is online.
bool names_online_form(std::string_view text);

}  // namespace bibgraph::records
