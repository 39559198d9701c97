#include "endpoint/store/index.hpp"

#include <algorithm>
#include <limits>

namespace bibgraph::store {
namespace {

/// A block's column is unpacked for searching when at least this many keys fall into it.
constexpr std::size_t keys_worth_unpacking = 4;
/// The end of a match is first looked for among this many rows after its start.
constexpr unsigned short_match = 3;

unsigned place_in_block(std::uint64_t row) {
  return static_cast<unsigned>(row % rows_per_block);
}

/// The first of `count` (at least one) places from `first` whose value is not below `value`. It has no branch
/// that depends on the data.
template <typename Values>
unsigned first_not_below(const Values& values, unsigned first, unsigned count, Id value) {
  while (count > 1) {
    const unsigned half = count / 2;
    first += values[first + half - 1] < value ? half : 0;
    count -= half;
  }
  return first + (values[first] < value ? 1 : 0);
}

}  // namespace

RowRange Index::find(std::initializer_list<Id> prefix) const {
  Cursor cursor(*this);
  RowRange rows = all();
  unsigned column = 0;
  for (const Id id : prefix) {
    rows = cursor.narrow(rows, column++, id);
  }
  return rows;
}

void Cursor::enter(std::uint64_t block) {
  const auto offset = index_.directory_->at<DirectoryEntry>(block).offset;
  const std::size_t size =
      PackedBlock::size_of(index_.blocks_->read(offset, PackedBlock::header_size).data());
  if (size == 0) {
    index_.blocks_->fail("a block has an impossible header");
  }
  block_ = PackedBlock(index_.blocks_->read(offset, size).data());
  block_number_ = block;
}

inline Id Cursor::head(std::uint64_t block, unsigned column) const {
  return index_.directory_->at<Id>(block * (sizeof(DirectoryEntry) / sizeof(Id)) + column);
}

/// The least stored value that stands for `id` or a greater one.
inline Id Cursor::encode(unsigned column, Id id) const {
  if (column != index_.coded_column_ || index_.codes_.empty()) {
    return id;
  }
  return first_not_below(index_.codes_, 0, static_cast<unsigned>(index_.codes_.size()), id);
}

void Cursor::decode(std::span<Id> codes) const {
  const std::span<const Id> ids = index_.codes_;
  for (Id& code : codes) {
    if (code >= ids.size()) {
      index_.blocks_->fail("a predicate is missing");
    }
    code = ids[code];
  }
}

/// The part of `within` that lies in the current block.
inline RowRange Cursor::in_block(RowRange within) const {
  if (block_number_ == no_block) {
    return {};
  }
  const std::uint64_t begin = std::max(within.begin, block_number_ * rows_per_block);
  const std::uint64_t end = std::min(within.end, (block_number_ + 1) * rows_per_block);
  return begin < end ? RowRange{begin, end} : RowRange{};
}

/// The last block that starts inside `within` with less than `value`, or else the first block of `within`.
std::uint64_t Cursor::find_block(RowRange within, unsigned column, Id value) const {
  constexpr std::uint64_t longest_stride = 16;
  std::uint64_t low = within.begin / rows_per_block;
  std::uint64_t high = (within.end - 1) / rows_per_block + 1;
  if (block_number_ >= low && block_number_ < high) {
    if (block_number_ > low && head(block_number_, column) >= value) {
      high = block_number_;
    } else {
      low = block_number_;
      for (std::uint64_t stride = 1; stride <= longest_stride && low + stride < high; stride *= 2) {
        if (head(low + stride, column) >= value) {
          high = low + stride;
          break;
        }
        low += stride;
      }
    }
  }
  for (std::uint64_t count = high - low; count > 1;) {
    const std::uint64_t half = count / 2;
    low += head(low + half, column) < value ? half : 0;
    count -= half;
  }
  return low;
}

std::uint64_t Cursor::seek(RowRange within, unsigned column, Id value) {
  if (within.empty()) {
    return within.begin;
  }
  const PackedColumn& values = block_[column];
  RowRange rows = in_block(within);
  const bool is_here = !rows.empty() &&
                       (rows.end == within.end || values[place_in_block(rows.end - 1)] >= value) &&
                       (rows.begin == within.begin || values[0] < value);
  if (!is_here) {
    const std::uint64_t block = find_block(within, column, value);
    if (block != block_number_) {
      enter(block);
    }
    rows = in_block(within);
  }
  return block_number_ * rows_per_block +
         first_not_below(values, place_in_block(rows.begin), static_cast<unsigned>(rows.size()), value);
}

RowRange Cursor::seek_range(RowRange within, unsigned column, Id low, Id high) {
  const std::uint64_t begin = seek(within, column, low);
  const RowRange near = in_block({begin, std::min(within.end, begin + short_match)});
  for (std::uint64_t row = near.begin; row < near.end; ++row) {
    if (block_[column][place_in_block(row)] >= high) {
      return {begin, row};
    }
  }
  return {begin, seek({begin, within.end}, column, high)};
}

std::uint64_t Cursor::lower_bound(RowRange within, unsigned column, Id id) {
  return seek(within, column, encode(column, id));
}

RowRange Cursor::narrow(RowRange within, unsigned column, Id id) {
  const Id bounded = std::min(id, id_limit);
  return narrow(within, column, IdRange{bounded, bounded + 1});
}

RowRange Cursor::narrow(RowRange within, unsigned column, IdRange ids) {
  return seek_range(within, column, encode(column, ids.begin), encode(column, ids.end));
}

/// Answers the leading `ids` whose matches lie wholly in the current block, if they are enough to repay
/// unpacking it, and returns their number.
std::size_t Cursor::narrow_in_block(RowRange within, unsigned column, std::span<const Id> ids,
                                    RowRange* ranges) const {
  const RowRange rows = in_block(within);
  if (rows.empty() || ids.size() < keys_worth_unpacking || column == index_.coded_column_) {
    return 0;
  }
  const PackedColumn& packed = block_[column];
  const unsigned first = place_in_block(rows.begin);
  const auto count = static_cast<unsigned>(rows.size());
  const Id low = rows.begin == within.begin ? 0 : packed[first] + 1;
  const Id high = rows.end == within.end ? id_limit : packed[first + count - 1];
  const IdRange inside{low, high};
  if (!inside.contains(ids.front()) || !inside.contains(ids[keys_worth_unpacking - 1])) {
    return 0;
  }
  std::array<Id, rows_per_block + short_match> values;
  packed.unpack(first, first + count, values.data());
  std::fill(values.begin() + count, values.end(), std::numeric_limits<Id>::max());
  std::size_t done = 0;
  for (; done < ids.size() && inside.contains(ids[done]); ++done) {
    const Id id = ids[done];
    const unsigned begin = first_not_below(values, 0, rows_per_block, id);
    const unsigned end = values[begin + 2] == id
                             ? first_not_below(values, 0, rows_per_block, id + 1)
                             : begin + (values[begin] == id ? 1 : 0) + (values[begin + 1] == id ? 1 : 0);
    ranges[done] = {rows.begin + begin, rows.begin + end};
  }
  return done;
}

void Cursor::narrow_each(RowRange within, unsigned column, std::span<const Id> ids, RowRange* ranges) {
  std::size_t done = 0;
  while (done < ids.size()) {
    const bool repeated = done > 0 && ids[done] == ids[done - 1];
    ranges[done] = repeated ? ranges[done - 1] : narrow(within, column, ids[done]);
    ++done;
    done += narrow_in_block(within, column, ids.subspan(done), ranges + done);
  }
}

Id Cursor::at(std::uint64_t row, unsigned column) {
  if (row / rows_per_block != block_number_) {
    enter(row / rows_per_block);
  }
  Id id = block_[column][place_in_block(row)];
  if (column == index_.coded_column_) {
    decode({&id, 1});
  }
  return id;
}

inline void Cursor::read_stored(RowRange rows, unsigned column, Id* out) {
  while (rows.begin < rows.end) {
    if (rows.begin / rows_per_block != block_number_) {
      enter(rows.begin / rows_per_block);
    }
    const unsigned first = place_in_block(rows.begin);
    const auto count = static_cast<unsigned>(std::min<std::uint64_t>(rows.size(), rows_per_block - first));
    if (count == 1) {
      *out = block_[column][first];
    } else {
      block_[column].unpack(first, first + count, out);
    }
    out += count;
    rows.begin += count;
  }
}

void Cursor::read(RowRange rows, unsigned column, Id* out) {
  read_each({&rows, 1}, column, out);
}

void Cursor::read_each(std::span<const RowRange> ranges, unsigned column, Id* out) {
  Id* next = out;
  for (const RowRange rows : ranges) {
    read_stored(rows, column, next);
    next += rows.size();
  }
  if (column == index_.coded_column_) {
    decode({out, next});
  }
}

}  // namespace bibgraph::store
