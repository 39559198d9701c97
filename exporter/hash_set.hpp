#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace bibgraph::exporter {

/// A set of 64-bit hashes at about 11 bytes each. It is many small tables, so growing never doubles it.
class HashSet {
 public:
  /// True if `hash` is new.
  bool insert(std::uint64_t hash);
  /// Starts fetching the memory that insert(hash) will need.
  void prefetch(std::uint64_t hash) const;

 private:
  struct Table {
    std::vector<std::uint64_t> slots;  ///< 0 is an empty slot.
    std::size_t size = 0;

    [[nodiscard]] std::size_t home(std::uint64_t hash) const;
    std::uint64_t& slot(std::uint64_t hash);
    void grow();
  };

  std::array<Table, 256> tables_;
};

}  // namespace bibgraph::exporter
