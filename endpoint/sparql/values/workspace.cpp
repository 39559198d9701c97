#include "endpoint/sparql/values/workspace.hpp"

#include <fmt/format.h>

namespace bibgraph::sparql {

void throw_string_too_large(const Environment& environment) {
  throw ValueTooLarge(
      fmt::format("the query builds a string over the limit of {} bytes", environment.max_string_bytes));
}

void Workspace::reserve(std::size_t size) {
  check_room(size);
  used_ += size;
  if (used_ > charged_) {
    charge(used_ - charged_);
    charged_ = used_;
  }
  work(size);
}

char* Workspace::allocate(std::size_t size) {
  reserve(size);
  return arena_.allocate(size);
}

std::string_view Workspace::join(std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    reserve(part.size());
  }
  return arena_.join(parts);
}

vocab::Term Workspace::term_of(const Value& value) {
  const vocab::Term term = value.term(arena_);
  if (value.is_computed()) {
    reserve(term.value.size());
  }
  return term;
}

void Workspace::checkpoint() {
  steps_ = 0;
  if (environment_.checkpoint) {
    environment_.checkpoint();
  }
}

void Workspace::charge(std::size_t bytes) const {
  if (environment_.charge) {
    environment_.charge(bytes);
  }
}

std::uint64_t Workspace::random() {
  if (!generator_) {
    std::random_device device;
    std::seed_seq seed{device(), device(), device(), device(), device(), device()};
    generator_ = std::make_unique<std::mt19937_64>(seed);
  }
  return (*generator_)();
}

}  // namespace bibgraph::sparql
