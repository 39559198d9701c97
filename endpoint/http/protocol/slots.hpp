#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>

#include "endpoint/http/server/message.hpp"
#include "io/handle.hpp"

namespace bibgraph::http {

/// Limits how many of something run at once.
class Slots {
  static void release(Slots* slots);

 public:
  using Slot = io::Handle<Slots, release>;

  /// `what` is a plural, for the refusal.
  Slots(std::size_t count, Clock::duration patience, std::string what)
      : count_(count), patience_(patience), what_(std::move(what)) {}

  /// Waits for a free slot. Throws a Refusal if none comes in time, and io::Cancelled.
  Slot take(const io::Cancellation& cancellation);

 private:
  std::size_t count_;
  Clock::duration patience_;
  std::string what_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::size_t taken_ = 0;
};

}  // namespace bibgraph::http
