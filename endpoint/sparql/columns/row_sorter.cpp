#include "endpoint/sparql/columns/row_sorter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>

namespace bibgraph::sparql::engine {

namespace {

constexpr unsigned max_digit_bits = 11;
constexpr unsigned min_digit_bits = 4;

}  // namespace

void RowSorter::sort(Buffer<RowNumber>& rows, const std::uint32_t* keys) {
  RowNumber* numbers = rows.data();
  Entry* entries = entries_.resize(rows.size());
  std::uint32_t least = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t greatest = 0;
  bool ascending = true;
  budget_->repeat(rows.size(), [&](std::size_t index) {
    const std::uint32_t key = keys[numbers[index]];
    entries[index] = {key, numbers[index]};
    ascending &= key >= greatest;
    least = std::min(least, key);
    greatest = std::max(greatest, key);
  });
  if (ascending) {
    return;
  }
  const unsigned key_bits = std::bit_width(greatest - least);
  const unsigned widest = std::clamp<unsigned>(std::bit_width(rows.size()), min_digit_bits, max_digit_bits);
  const unsigned passes = (key_bits + widest - 1) / widest;
  const unsigned digit_bits = (key_bits + passes - 1) / passes;
  for (unsigned shift = 0; shift < key_bits; shift += digit_bits) {
    sort_by_digit(least, shift, digit_bits);
  }
  const Entry* sorted = entries_.data();
  budget_->repeat(rows.size(), [=](std::size_t index) { numbers[index] = sorted[index].row; });
}

void RowSorter::sort_by_digit(std::uint32_t least_key, unsigned shift, unsigned bits) {
  const Entry* from = entries_.data();
  Entry* to = spare_.resize(entries_.size());
  const std::uint32_t mask = (1U << bits) - 1;
  const auto digit = [=](std::size_t index) { return ((from[index].key - least_key) >> shift) & mask; };

  std::array<std::uint32_t, std::size_t{1} << max_digit_bits> places;
  std::fill_n(places.begin(), mask + 1, 0);
  budget_->repeat(entries_.size(), [&](std::size_t index) { ++places[digit(index)]; });
  std::exclusive_scan(places.begin(), places.begin() + mask + 1, places.begin(), 0U);
  budget_->repeat(entries_.size(), [&](std::size_t index) { to[places[digit(index)]++] = from[index]; });
  entries_.swap(spare_);
}

}  // namespace bibgraph::sparql::engine
