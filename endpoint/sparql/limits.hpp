#pragma once

#include <chrono>
#include <cstddef>
#include <optional>

#include "io/error.hpp"

namespace bibgraph::sparql {

/// What one run of a query may use. The default is no limit.
struct Limits {
  /// Counts from the start of the run, and includes the time between the calls that pull results.
  std::optional<std::chrono::milliseconds> time;
  /// Of the tables, sorts and computed terms of the run; the mapped store does not count.
  std::optional<std::size_t> memory_bytes;
  /// If set, it must outlive the run, which throws io::Cancelled soon after a request.
  const io::Cancellation* cancellation = nullptr;
};

/// what() names the limit and its value.
class LimitExceeded : public io::Error {
 public:
  using io::Error::Error;
};

class TimeLimitExceeded : public LimitExceeded {
 public:
  using LimitExceeded::LimitExceeded;
};

class MemoryLimitExceeded : public LimitExceeded {
 public:
  using LimitExceeded::LimitExceeded;
};

}  // namespace bibgraph::sparql
