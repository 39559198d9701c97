#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"

namespace bibgraph::cli {

/// `arguments` (a command's name and what follows it), with the options of its --config file added where the
/// arguments lack them. A key that belongs to other commands is passed over; one that belongs to none is an
/// io::UsageError with its file and line.
std::vector<std::string> with_config(const CLI::App& program, std::vector<std::string> arguments);

}  // namespace bibgraph::cli
