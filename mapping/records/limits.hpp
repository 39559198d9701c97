#pragma once

#include <cstddef>

namespace bibgraph::records {

/// A record, or a saved page, that is larger is refused. ISO 2709 itself ends at 99,999 bytes.
inline constexpr std::size_t max_record_bytes = std::size_t{16} << 20U;

/// How deeply XML elements or JSON values may nest, around a record and again within it.
inline constexpr std::size_t max_depth = 64;

/// A batch ends with the record that brings it to this size.
inline constexpr std::size_t max_batch_bytes = std::size_t{1} << 20U;

}  // namespace bibgraph::records
