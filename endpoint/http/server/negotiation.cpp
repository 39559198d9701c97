#include "endpoint/http/server/negotiation.hpp"

#include <charconv>
#include <cstdint>
#include <utility>

#include "vocab/text.hpp"

namespace bibgraph::http {
namespace {

enum class Closeness : std::uint8_t { none, anything, same_kind, exact };

struct Preference {
  double quality = 0;
  Closeness closeness = Closeness::none;
};

double quality_in(std::string_view parameters) {
  double quality = 1;
  while (!parameters.empty()) {
    const std::string_view parameter = vocab::trim(vocab::take_until(parameters, ';'));
    if (vocab::starts_with_ignoring_case(parameter, "q=")) {
      std::from_chars(parameter.data() + 2, parameter.data() + parameter.size(), quality);
    }
  }
  return quality;
}

Closeness closeness_of(std::string_view range, std::string_view offer) {
  if (vocab::equals_ignoring_case(range, offer)) {
    return Closeness::exact;
  }
  if (range == "*/*" || range == "*") {
    return Closeness::anything;
  }
  if (range.ends_with("/*") && vocab::starts_with_ignoring_case(offer, range.substr(0, range.size() - 1))) {
    return Closeness::same_kind;
  }
  return Closeness::none;
}

Preference preference_for(std::string_view header, std::string_view offer) {
  Preference best;
  while (!header.empty()) {
    std::string_view item = vocab::take_until(header, ',');
    const Closeness closeness = closeness_of(vocab::trim(vocab::take_until(item, ';')), offer);
    if (closeness > best.closeness) {
      best = {quality_in(item), closeness};
    }
  }
  return best;
}

}  // namespace

std::optional<std::size_t> choose_media_type(std::string_view accept,
                                             std::span<const std::string_view> offers) {
  if (vocab::trim(accept).empty()) {
    accept = "*/*";
  }
  std::optional<std::size_t> chosen;
  Preference best;
  for (std::size_t index = 0; index < offers.size(); ++index) {
    const Preference next = preference_for(accept, offers[index]);
    if (next.quality > 0 &&
        std::pair(next.quality, next.closeness) > std::pair(best.quality, best.closeness)) {
      best = next;
      chosen = index;
    }
  }
  return chosen;
}

bool accepts_gzip(std::string_view accept_encoding) {
  return preference_for(accept_encoding, "gzip").quality > 0;
}

std::string media_type_in(std::string_view content_type) {
  return vocab::ascii_lower(vocab::trim(vocab::take_until(content_type, ';')));
}

}  // namespace bibgraph::http
