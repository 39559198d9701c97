#include "endpoint/sparql/columns/variable_set.hpp"

#include <bit>

namespace bibgraph::sparql::engine {

VariableSet::VariableSet(std::initializer_list<Variable> variables)
    : VariableSet(std::span(variables.begin(), variables.size())) {}

VariableSet::VariableSet(std::span<const Variable> variables) {
  for (const Variable variable : variables) {
    add(variable);
  }
}

bool VariableSet::includes(const VariableSet& other) const {
  for (std::size_t index = 0; index < other.word_count(); ++index) {
    if ((other.word(index) & ~word(index)) != 0) {
      return false;
    }
  }
  return true;
}

bool VariableSet::intersects(const VariableSet& other) const {
  for (std::size_t index = 0; index < word_count(); ++index) {
    if ((word(index) & other.word(index)) != 0) {
      return true;
    }
  }
  return false;
}

std::vector<Variable> VariableSet::list() const {
  std::vector<Variable> variables;
  for (std::size_t index = 0; index < word_count(); ++index) {
    for (std::uint64_t bits = word(index); bits != 0; bits &= bits - 1) {
      variables.push_back(static_cast<Variable>(index * word_bits + std::countr_zero(bits)));
    }
  }
  return variables;
}

void VariableSet::add(Variable variable) {
  if (variable != no_variable) {
    word_to_change(variable / word_bits) |= std::uint64_t{1} << (variable % word_bits);
  }
}

void VariableSet::remove(Variable variable) {
  if (contains(variable)) {
    word_to_change(variable / word_bits) ^= std::uint64_t{1} << (variable % word_bits);
  }
}

VariableSet& VariableSet::operator|=(const VariableSet& other) {
  for (std::size_t index = other.word_count(); index-- > 0;) {
    word_to_change(index) |= other.word(index);
  }
  return *this;
}

VariableSet& VariableSet::operator&=(const VariableSet& other) {
  for (std::size_t index = 0; index < word_count(); ++index) {
    word_to_change(index) &= other.word(index);
  }
  return *this;
}

VariableSet& VariableSet::operator-=(const VariableSet& other) {
  for (std::size_t index = 0; index < word_count(); ++index) {
    word_to_change(index) &= ~other.word(index);
  }
  return *this;
}

std::uint64_t& VariableSet::word_to_change(std::size_t index) {
  if (index >= word_count()) {
    more_words_.resize(index);
  }
  return index == 0 ? first_word_ : more_words_[index - 1];
}

}  // namespace bibgraph::sparql::engine
