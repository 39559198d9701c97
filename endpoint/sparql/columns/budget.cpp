#include "endpoint/sparql/columns/budget.hpp"

#include <fmt/core.h>

namespace bibgraph::sparql::engine {

Budget::Budget(const Limits& limits) : limits_(limits) {}

void Budget::check() {
  work_until_check_ = work_between_checks;
  if (limits_.cancellation != nullptr) {
    limits_.cancellation->check();
  }
  if (!limits_.time) {
    return;
  }
  const auto elapsed = std::chrono::steady_clock::now() - start_;
  if (std::chrono::duration_cast<std::chrono::milliseconds>(elapsed) >= *limits_.time) {
    const double seconds = std::chrono::duration<double>(*limits_.time).count();
    throw TimeLimitExceeded(fmt::format("the query ran past its time limit of {:g} s", seconds));
  }
}

void Budget::charge(std::size_t bytes) {
  if (limits_.memory_bytes && bytes > *limits_.memory_bytes - bytes_) {
    constexpr double mebibyte = 1024 * 1024;
    throw MemoryLimitExceeded(fmt::format("the query needs more than its memory limit of {:g} MiB",
                                          static_cast<double>(*limits_.memory_bytes) / mebibyte));
  }
  bytes_ += bytes;
}

}  // namespace bibgraph::sparql::engine
