#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "endpoint/sparql/syntax/algebra.hpp"

namespace bibgraph::sparql::engine {

/// A set of variables. It never holds no_variable: adding that does nothing.
class VariableSet {
 public:
  VariableSet() = default;
  VariableSet(std::initializer_list<Variable> variables);
  explicit VariableSet(std::span<const Variable> variables);

  [[nodiscard]] bool contains(Variable variable) const {
    return (word(variable / word_bits) >> (variable % word_bits) & 1U) != 0;
  }
  [[nodiscard]] bool empty() const { return !intersects(*this); }
  [[nodiscard]] bool includes(const VariableSet& other) const;
  [[nodiscard]] bool intersects(const VariableSet& other) const;
  /// Ascending.
  [[nodiscard]] std::vector<Variable> list() const;

  void add(Variable variable);
  void remove(Variable variable);
  VariableSet& operator|=(const VariableSet& other);
  VariableSet& operator&=(const VariableSet& other);
  VariableSet& operator-=(const VariableSet& other);

  friend VariableSet operator|(VariableSet left, const VariableSet& right) { return left |= right; }
  friend VariableSet operator&(VariableSet left, const VariableSet& right) { return left &= right; }
  friend VariableSet operator-(VariableSet left, const VariableSet& right) { return left -= right; }

 private:
  static constexpr Variable word_bits = 64;

  [[nodiscard]] std::size_t word_count() const { return 1 + more_words_.size(); }
  [[nodiscard]] std::uint64_t word(std::size_t index) const {
    if (index == 0) {
      return first_word_;
    }
    return index < word_count() ? more_words_[index - 1] : 0;
  }
  std::uint64_t& word_to_change(std::size_t index);

  std::uint64_t first_word_ = 0;  ///< Enough for most queries, whose sets then never allocate.
  std::vector<std::uint64_t> more_words_;
};

}  // namespace bibgraph::sparql::engine
