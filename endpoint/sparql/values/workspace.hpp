#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <random>
#include <string_view>

#include "endpoint/sparql/values/evaluator.hpp"
#include "io/arena.hpp"

namespace bibgraph::sparql {

[[noreturn]] void throw_string_too_large(const Environment& environment);

/// The text that one evaluation of an expression builds, and the account of its work.
class Workspace {
 public:
  explicit Workspace(Environment& environment) : environment_(environment) {}

  [[nodiscard]] Environment& environment() const { return environment_; }

  /// Forgets all text.
  void clear() {
    if (used_ > 0) {
      arena_.clear();
      used_ = 0;
    }
  }

  /// Throws ValueTooLarge unless `size` more bytes are allowed.
  void check_room(std::size_t size) const {
    if (used_ + size > environment_.max_string_bytes) {
      throw_string_too_large(environment_);
    }
  }

  char* allocate(std::size_t size);
  std::string_view keep(std::string_view text) { return join({text}); }
  std::string_view join(std::initializer_list<std::string_view> parts);
  /// The term of a value that is no error.
  vocab::Term term_of(const Value& value);

  /// Counts steps that take about a nanosecond, and calls the checkpoint after enough of them.
  void work(std::size_t steps) {
    steps_ += steps;
    if (steps_ > steps_between_checkpoints) {
      checkpoint();
    }
  }

  void charge(std::size_t bytes) const;
  std::uint64_t random();

 private:
  static constexpr std::size_t steps_between_checkpoints = 1U << 17U;

  void reserve(std::size_t size);
  void checkpoint();

  Environment& environment_;
  io::Arena arena_;
  std::size_t used_ = 0;
  std::size_t charged_ = 0;
  std::size_t steps_ = 0;
  std::unique_ptr<std::mt19937_64> generator_;
};

}  // namespace bibgraph::sparql
