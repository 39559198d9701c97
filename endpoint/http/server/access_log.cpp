#include "endpoint/http/server/access_log.hpp"

#include <fmt/core.h>

#include <array>
#include <ctime>

namespace bibgraph::http {
namespace {

std::string log_text(std::string_view text) {
  std::string out;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte > '~' || c == '"' || c == '\\') {
      out += fmt::format("\\x{:02X}", byte);
    } else {
      out += c;
    }
  }
  return out.empty() ? "-" : out;
}

std::string log_time() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  std::array<char, sizeof "31/Dec/2000:23:59:59 +0000"> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%d/%b/%Y:%H:%M:%S +0000", &parts)};
}

}  // namespace

std::string access_log_line(const Request& request, const Access& access) {
  return fmt::format("{} - - [{}] \"{} {} {}\" {} {} \"{}\" \"{}\" {:.3f}\n", log_text(access.client),
                     log_time(), log_text(request.method), log_text(access.target), log_text(access.version),
                     static_cast<int>(access.code), access.bytes, log_text(request.header("Referer")),
                     log_text(request.header("User-Agent")),
                     std::chrono::duration<double>(access.duration).count());
}

}  // namespace bibgraph::http
