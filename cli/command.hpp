#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

#include "io/error.hpp"

namespace bibgraph::cli {

enum class Status : int { done = 0, failed = 1, usage = 2, records_lost = 3 };

/// Does a command's work once its options are parsed. SIGINT and SIGTERM set the cancellation. io::UsageError
/// becomes status 2, and any other exception status 1, with its message on standard error.
using Action = std::function<Status(const io::Cancellation&)>;

}  // namespace bibgraph::cli
