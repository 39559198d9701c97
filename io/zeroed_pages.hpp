#pragma once

#include <cstddef>
#include <span>

namespace bibgraph::io {

/// Zeroed memory straight from the system, and given back to it. It is in huge pages where the system allows,
/// so that a table read at random does not miss the address cache at each read once it has grown.
class ZeroedPages {
 public:
  ZeroedPages() = default;
  /// Throws std::bad_alloc.
  explicit ZeroedPages(std::size_t least_bytes);
  ZeroedPages(ZeroedPages&& other) noexcept;
  ZeroedPages& operator=(ZeroedPages&& other) noexcept;
  ~ZeroedPages();

  /// All of the memory, which may be more than was asked for.
  template <typename Value>
  [[nodiscard]] std::span<Value> as() const {
    return {static_cast<Value*>(start_), size_ / sizeof(Value)};
  }

 private:
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace bibgraph::io
