#pragma once

#include <atomic>
#include <stdexcept>
#include <string_view>

namespace bibgraph::io {

/// A failure that ends the command (exit status 1). The message names the file and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The user asked for something that cannot be meant (exit status 2).
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Throws Error("`what`: <the text of errno>").
[[noreturn]] void throw_system_error(std::string_view what);

class Cancelled : public Error {
 public:
  Cancelled() : Error("interrupted") {}
};

/// Whoever was reading the output has gone, as with `| head`.
class OutputClosed : public Error {
 public:
  using Error::Error;
};

/// Set by one thread to ask long work on others to stop.
class Cancellation {
 public:
  void request() { requested_.store(true, std::memory_order_relaxed); }
  [[nodiscard]] bool requested() const { return requested_.load(std::memory_order_relaxed); }
  void check() const {
    if (requested()) {
      throw Cancelled();
    }
  }

 private:
  std::atomic<bool> requested_ = false;
};

}  // namespace bibgraph::io
