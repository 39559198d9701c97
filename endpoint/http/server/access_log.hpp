#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "endpoint/http/server/message.hpp"

namespace bibgraph::http {

struct Access {
  std::string_view client;
  std::string_view target;
  std::string_view version;
  Code code = Code::ok;
  std::uint64_t bytes = 0;
  Clock::duration duration{};
};

/// A line in the Combined Log Format, then the seconds taken. Quotes, backslashes and every byte that is not
/// printable ASCII are written as \xHH, so a client cannot forge a line.
std::string access_log_line(const Request& request, const Access& access);

}  // namespace bibgraph::http
