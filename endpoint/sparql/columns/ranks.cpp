#include "endpoint/sparql/columns/ranks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "endpoint/sparql/columns/key_table.hpp"
#include "endpoint/sparql/values/compare.hpp"

namespace bibgraph::sparql::engine {

namespace {

/// The sort keys of distinct terms, numbered from 0.
class SortKeys {
 public:
  SortKeys(const Terms& terms, Budget& budget)
      : terms_(&terms), budget_(&budget), reader_(terms), bytes_(budget), ends_(budget) {
    ends_.push_back(0);
  }

  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }

  std::string_view operator[](std::size_t number) const {
    return {bytes_.data() + ends_[number], ends_[number + 1] - ends_[number]};
  }

  void add(Id id) {
    key_.clear();
    if (terms_->dictionary().blanks().contains(id)) {
      // Padded, so that blank nodes come in the order of their ids here too.
      append_sort_key(key_, Value::of(vocab::Term::blank(fmt::format("{:010}", id))));
    } else {
      append_sort_key(key_, reader_.value(id));
    }
    budget_->tick(key_.size());
    bytes_.append(key_);
    ends_.push_back(bytes_.size());
  }

 private:
  const Terms* terms_;
  Budget* budget_;
  TermReader reader_;
  std::string key_;
  Buffer<char> bytes_;
  Buffer<std::size_t> ends_;
};

Buffer<std::uint32_t> rank_keys(const SortKeys& keys, Budget& budget) {
  constexpr std::size_t bytes_per_tick = 64;
  Buffer<RowNumber> order(budget);
  number_rows(order, keys.size());
  std::sort(order.begin(), order.end(), [&](RowNumber left, RowNumber right) {
    budget.tick(1 + keys[left].size() / bytes_per_tick);
    return keys[left] < keys[right];
  });
  Buffer<std::uint32_t> ranks(budget);
  ranks.resize(keys.size());
  std::uint32_t rank = 0;
  budget.repeat(keys.size(), [&](std::size_t place) {
    rank += place > 0 && keys[order[place]] != keys[order[place - 1]] ? 1 : 0;
    ranks[order[place]] = rank;
  });
  return ranks;
}

}  // namespace

void rank_terms(const Terms& terms, Budget& budget, std::span<const Id> ids, Buffer<std::uint32_t>& ranks) {
  std::uint32_t* out = ranks.resize(ids.size());
  Id greatest = no_id;
  budget.repeat(ids.size(), [&](std::size_t row) {
    out[row] = ids[row];
    greatest = std::max(greatest, ids[row]);
  });
  if (terms.sorts_by_id(greatest)) {
    return;
  }
  PairTable distinct(budget);
  distinct.insert_each(ids.data(), ids.data(), ids.size(), out);
  SortKeys keys(terms, budget);
  budget.repeat(ids.size(), [&](std::size_t row) {
    if (out[row] == keys.size()) {
      keys.add(ids[row]);
    }
  });
  const Buffer<std::uint32_t> key_ranks = rank_keys(keys, budget);
  budget.repeat(ids.size(), [&](std::size_t row) { out[row] = key_ranks[out[row]]; });
}

}  // namespace bibgraph::sparql::engine
