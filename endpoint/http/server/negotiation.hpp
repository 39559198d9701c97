#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace bibgraph::http {

/// The index of the media type in `offers` that an Accept header likes best (RFC 9110, section 12.5.1), or
/// nothing if it takes none. At equal quality a type that is named beats one that a wildcard covers, and then
/// the earlier offer wins. An empty header takes anything.
std::optional<std::size_t> choose_media_type(std::string_view accept,
                                             std::span<const std::string_view> offers);

bool accepts_gzip(std::string_view accept_encoding);

/// "Text/HTML; charset=utf-8" gives "text/html".
std::string media_type_in(std::string_view content_type);

}  // namespace bibgraph::http
