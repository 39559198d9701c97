#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace bibgraph::cli {

/// "1,234,567"
std::string grouped(std::uint64_t number);
/// "1 record", "2,000 records"
std::string counted(std::uint64_t number, std::string_view noun);
/// "12.3 MB"
std::string byte_size(std::uint64_t bytes);

/// Standard error: messages, and on a terminal a line of progress that they replace. For one thread at a
/// time.
class Console {
 public:
  Console();
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  void line(std::string_view text);
  /// Shows the rate and, if `total` is not 0, the time left. Cheap enough to call very often.
  void progress(std::string_view stage, std::uint64_t done, std::uint64_t total);
  /// The time since this console was made, as "4.2 s".
  [[nodiscard]] std::string elapsed() const;

 private:
  using Clock = std::chrono::steady_clock;

  void clear_progress();

  bool is_terminal_;
  bool showing_progress_ = false;
  std::string stage_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point stage_start_ = start_;
  Clock::time_point last_shown_ = start_;
};

}  // namespace bibgraph::cli
