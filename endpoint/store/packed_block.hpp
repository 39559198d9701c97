#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "endpoint/store/ids.hpp"

namespace bibgraph::store {

inline constexpr unsigned column_count = 4;
inline constexpr unsigned rows_per_block = 128;

using Row = std::array<Id, column_count>;

/// One column of a block: each value less the smallest, in the same number of bits.
struct PackedColumn {
  const char* bits = nullptr;
  Id base = 0;
  Id mask = 0;
  unsigned width = 0;

  /// Loads a whole word, so up to eight bytes past the column must be readable.
  Id operator[](unsigned row) const {
    const unsigned bit = row * width;
    std::uint64_t word = 0;
    std::memcpy(&word, bits + bit / 8, sizeof word);
    return base + (static_cast<Id>(word >> (bit % 8)) & mask);
  }

  void unpack(unsigned begin, unsigned end, Id* out) const;
};

/// A view of rows_per_block rows, stored column by column.
class PackedBlock {
 public:
  static constexpr std::size_t header_size = column_count * (sizeof(Id) + 1);

  /// The size of the block that starts with `header`; 0 if no block starts so.
  static std::size_t size_of(const char* header);

  PackedBlock() = default;
  explicit PackedBlock(const char* bytes);

  const PackedColumn& operator[](unsigned column) const { return columns_[column]; }

 private:
  std::array<PackedColumn, column_count> columns_;
};

/// Appends a block of one to rows_per_block rows. The places of missing rows are filled with zero bits.
void append_packed_block(std::string& out, std::span<const Row> rows);

}  // namespace bibgraph::store
