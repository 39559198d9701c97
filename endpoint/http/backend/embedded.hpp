#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "endpoint/http/backend/backend.hpp"

namespace bibgraph::http {

/// Serves the store in `folder`, and follows it to each new generation. One that cannot be opened is passed
/// over, and the last good one stays. `notify` is told of both, on any thread. A `base` that is not empty
/// replaces the store's own. Throws io::Error if the store cannot be opened at first.
std::unique_ptr<Backend> open_embedded(const std::filesystem::path& folder, std::string base,
                                       std::function<void(std::string_view)> notify);

}  // namespace bibgraph::http
