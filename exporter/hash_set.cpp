#include "exporter/hash_set.hpp"

#include <algorithm>

namespace bibgraph::exporter {

std::size_t HashSet::Table::home(std::uint64_t hash) const {
  return static_cast<std::size_t>((static_cast<__uint128_t>(hash) * slots.size()) >> 64U);
}

std::uint64_t& HashSet::Table::slot(std::uint64_t hash) {
  std::size_t at = home(hash);
  while (slots[at] != 0 && slots[at] != hash) {
    at = at + 1 == slots.size() ? 0 : at + 1;
  }
  return slots[at];
}

void HashSet::Table::grow() {
  std::vector<std::uint64_t> earlier(slots.size() + slots.size() / 3 + 16);
  earlier.swap(slots);
  for (const std::uint64_t hash : earlier) {
    if (hash != 0) {
      slot(hash) = hash;
    }
  }
}

void HashSet::prefetch(std::uint64_t hash) const {
  const Table& table = tables_[hash % tables_.size()];
  __builtin_prefetch(table.slots.data() + table.home(hash));
}

bool HashSet::insert(std::uint64_t hash) {
  hash = std::max<std::uint64_t>(hash, 1);
  Table& table = tables_[hash % tables_.size()];
  if (6 * table.size >= 5 * table.slots.size()) {
    table.grow();
  }
  std::uint64_t& slot = table.slot(hash);
  if (slot == hash) {
    return false;
  }
  slot = hash;
  ++table.size;
  return true;
}

}  // namespace bibgraph::exporter
