#include "endpoint/sparql/columns/key_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace bibgraph::sparql::engine {

void PairTable::clear() {
  entries_.clear();
  size_ = 0;
}

inline std::size_t PairTable::home(Id first, Id second) const {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
  constexpr std::uint64_t other_odd = 0xd1b54a32d192ed03U;
  return (first * golden_ratio + second * other_odd) >> shift_;
}

inline std::size_t PairTable::place_of(Id first, Id second) const {
  for (std::size_t place = home(first, second);; place = (place + 1) & (entries_.size() - 1)) {
    const Entry& entry = entries_[place];
    if (entry.number == no_number || (entry.first == first && entry.second == second)) {
      return place;
    }
  }
}

void PairTable::make_room(std::size_t added) {
  const std::size_t needed = 2 * (size_ + added);
  if (needed <= entries_.size()) {
    return;
  }
  if (size_ + added >= no_number) {
    throw MemoryLimitExceeded("the query needs a table of more than 4 billion keys");
  }
  constexpr std::size_t least_size = 32;
  Buffer<Entry> old(*budget_);
  if (size_ > 0) {
    old.swap(entries_);
  }
  entries_.assign(std::bit_ceil(std::max(needed, least_size)), Entry{no_id, no_id, no_number});
  shift_ = std::countl_zero(std::uint64_t{entries_.size()}) + 1;
  budget_->repeat(old.size(), [&](std::size_t place) {
    const Entry& entry = old[place];
    if (entry.number != no_number) {
      entries_[place_of(entry.first, entry.second)] = entry;
    }
  });
}

std::uint32_t PairTable::insert(Id first, Id second) {
  make_room(1);
  Entry& entry = entries_[place_of(first, second)];
  if (entry.number == no_number) {
    entry = {first, second, size_++};
  }
  return entry.number;
}

std::uint32_t PairTable::find(Id first, Id second) const {
  return size_ == 0 ? no_number : entries_[place_of(first, second)].number;
}

void PairTable::insert_each(const Id* first, const Id* second, std::size_t count, std::uint32_t* numbers) {
  constexpr std::size_t chunk_size = 256;
  for (std::size_t start = 0; start < count; start += chunk_size) {
    const std::size_t end = std::min(count, start + chunk_size);
    make_room(end - start);
    budget_->tick(end - start);
    for (std::size_t row = start; row < end; ++row) {
      __builtin_prefetch(&entries_[home(first[row], second[row])]);
    }
    for (std::size_t row = start; row < end; ++row) {
      Entry& entry = entries_[place_of(first[row], second[row])];
      if (entry.number == no_number) {
        entry = {first[row], second[row], size_++};
      }
      numbers[row] = entry.number;
    }
  }
}

KeyTable::KeyTable(Budget& budget, std::vector<Variable> variables)
    : budget_(&budget), variables_(std::move(variables)), numbers_(budget), new_rows_(budget) {
  do {
    levels_.emplace_back(budget);
  } while (levels_.size() + 1 < variables_.size());
}

const Id* KeyTable::key_column(const Batch& batch, std::size_t place) const {
  return batch.column(place < variables_.size() ? variables_[place] : no_variable);
}

std::span<const std::uint32_t> KeyTable::insert(const Batch& batch) {
  earlier_size_ = size();
  std::uint32_t* numbers = numbers_.resize(batch.size());
  const Id* first = key_column(batch, 0);
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    levels_[level].insert_each(first, key_column(batch, level + 1), batch.size(), numbers);
    first = numbers;
  }
  return numbers_;
}

std::span<const std::uint32_t> KeyTable::find(const Batch& batch) {
  std::uint32_t* numbers = numbers_.resize(batch.size());
  const Id* first = key_column(batch, 0);
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    const Id* second = key_column(batch, level + 1);
    const PairTable& pairs = levels_[level];
    budget_->repeat(batch.size(),
                    [&](std::size_t row) { numbers[row] = pairs.find(first[row], second[row]); });
    first = numbers;
  }
  return numbers_;
}

Rows KeyTable::new_rows() {
  std::uint32_t next = earlier_size_;
  select_rows(new_rows_, numbers_.size(), [&](RowNumber row) {
    const bool is_new = numbers_[row] == next;
    next += is_new ? 1 : 0;
    return is_new;
  });
  return new_rows_;
}

}  // namespace bibgraph::sparql::engine
