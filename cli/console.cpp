#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

namespace bibgraph::cli {
namespace {

void write_error_stream(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::uint64_t>(seconds);
  return whole < 100 ? fmt::format("{:.1f} s", seconds) : fmt::format("{} min {} s", whole / 60, whole % 60);
}

}  // namespace

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string byte_size(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size < 1e6) {
    return fmt::format("{:.1f} kB", size / 1e3);
  }
  return size < 1e9 ? fmt::format("{:.1f} MB", size / 1e6) : fmt::format("{:.2f} GB", size / 1e9);
}

Console::Console() : is_terminal_(::isatty(STDERR_FILENO) != 0) {}

Console::~Console() {
  clear_progress();
}

void Console::clear_progress() {
  if (showing_progress_) {
    write_error_stream("\r\033[K");
    showing_progress_ = false;
  }
}

void Console::line(std::string_view text) {
  clear_progress();
  write_error_stream(std::string(text) + (text.ends_with('\n') ? "" : "\n"));
}

void Console::progress(std::string_view stage, std::uint64_t done, std::uint64_t total) {
  constexpr std::chrono::milliseconds interval(250);
  if (!is_terminal_) {
    return;
  }
  const Clock::time_point now = Clock::now();
  if (stage != stage_) {
    stage_ = stage;
    stage_start_ = now;
  }
  if (now - last_shown_ < interval || now - stage_start_ < interval / 4 || done == 0) {
    return;
  }
  const double rate = static_cast<double>(done) / std::chrono::duration<double>(now - stage_start_).count();
  const bool knows_end = total >= done;
  write_error_stream(
      fmt::format("\r{}: {}{}, {}/s{}\033[K", stage, grouped(done), knows_end ? " of " + grouped(total) : "",
                  grouped(static_cast<std::uint64_t>(rate)),
                  knows_end ? ", " + duration_text(static_cast<double>(total - done) / rate) + " left" : ""));
  showing_progress_ = true;
  last_shown_ = now;
}

std::string Console::elapsed() const {
  return duration_text(std::chrono::duration<double>(Clock::now() - start_).count());
}

}  // namespace bibgraph::cli
