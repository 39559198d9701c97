#include "endpoint/store/packed_block.hpp"

#include <algorithm>
#include <bit>

#include "endpoint/store/bytes.hpp"

namespace bibgraph::store {
namespace {

constexpr unsigned widest_column = 32;
constexpr std::size_t bytes_per_bit_of_width = rows_per_block / 8;

unsigned width_in_header(const char* header, unsigned column) {
  return static_cast<unsigned char>(header[column_count * sizeof(Id) + column]);
}

void pack_column(std::span<const Row> rows, unsigned column, Id base, unsigned width, char* out) {
  std::uint64_t pending = 0;
  unsigned pending_bits = 0;
  for (const Row& row : rows) {
    pending |= std::uint64_t{row[column] - base} << pending_bits;
    pending_bits += width;
    std::memcpy(out, &pending, sizeof pending);
    out += pending_bits / 8;
    pending >>= pending_bits & ~7U;
    pending_bits %= 8;
  }
}

}  // namespace

void PackedColumn::unpack(unsigned begin, unsigned end, Id* out) const {
  if (width == 0) {
    std::fill_n(out, end - begin, base);
    return;
  }
  // A copy, because the compiler must assume that `out` overlaps the members.
  const PackedColumn column = *this;
  for (unsigned row = begin; row < end; ++row) {
    *out++ = column[row];
  }
}

std::size_t PackedBlock::size_of(const char* header) {
  std::size_t size = header_size;
  for (unsigned column = 0; column < column_count; ++column) {
    const unsigned width = width_in_header(header, column);
    if (width > widest_column) {
      return 0;
    }
    size += width * bytes_per_bit_of_width;
  }
  return size;
}

PackedBlock::PackedBlock(const char* bytes) {
  const char* bits = bytes + header_size;
  for (unsigned column = 0; column < column_count; ++column) {
    const unsigned width = width_in_header(bytes, column);
    const auto mask = static_cast<Id>((std::uint64_t{1} << width) - 1);
    columns_[column] = {bits, load<Id>(bytes + column * sizeof(Id)), mask, width};
    bits += width * bytes_per_bit_of_width;
  }
}

void append_packed_block(std::string& out, std::span<const Row> rows) {
  Row lowest = rows.front();
  Row highest = rows.front();
  for (const Row& row : rows) {
    for (unsigned column = 0; column < column_count; ++column) {
      lowest[column] = std::min(lowest[column], row[column]);
      highest[column] = std::max(highest[column], row[column]);
    }
  }
  const std::size_t start = out.size();
  out.append(bytes_of(lowest));
  for (unsigned column = 0; column < column_count; ++column) {
    out.push_back(static_cast<char>(std::bit_width(highest[column] - lowest[column])));
  }
  const std::size_t end = start + PackedBlock::size_of(&out[start]);
  out.resize(end + sizeof(std::uint64_t));
  char* bits = &out[start + PackedBlock::header_size];
  for (unsigned column = 0; column < column_count; ++column) {
    const unsigned width = width_in_header(&out[start], column);
    if (width > 0) {
      pack_column(rows, column, lowest[column], width, bits);
    }
    bits += width * bytes_per_bit_of_width;
  }
  out.resize(end);
}

}  // namespace bibgraph::store
