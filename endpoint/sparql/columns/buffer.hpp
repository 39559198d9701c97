#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <utility>

#include "endpoint/sparql/columns/budget.hpp"

namespace bibgraph::sparql::engine {

/// A vector of plain values whose memory counts against a budget. Unlike std::vector it leaves new elements
/// unset, and grows by realloc(), which moves a large block without copying it.
template <typename Element>
class Buffer {
  static_assert(std::is_trivially_copyable_v<Element>);

 public:
  explicit Buffer(Budget& budget) : budget_(&budget) {}
  Buffer(Buffer&& other) noexcept : budget_(other.budget_) { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() {
    std::free(data_);
    budget_->release(capacity_ * sizeof(Element));
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Element* data() { return data_; }
  [[nodiscard]] const Element* data() const { return data_; }
  [[nodiscard]] Element* begin() { return data_; }
  [[nodiscard]] Element* end() { return data_ + size_; }
  [[nodiscard]] const Element* begin() const { return data_; }
  [[nodiscard]] const Element* end() const { return data_ + size_; }
  Element& operator[](std::size_t index) { return data_[index]; }
  const Element& operator[](std::size_t index) const { return data_[index]; }

  void clear() { size_ = 0; }

  /// Returns data(), which is then not null.
  Element* resize(std::size_t size) {
    if (size >= capacity_) {
      grow(size);
    }
    size_ = size;
    return data_;
  }

  /// Sets the new elements to `value`.
  Element* resize(std::size_t size, Element value) {
    const std::size_t kept = std::min(size, size_);
    Element* added = resize(size) + kept;
    budget_->repeat(size - kept, [added, value](std::size_t index) { added[index] = value; });
    return data_;
  }

  Element* assign(std::size_t size, Element value) {
    clear();
    return resize(size, value);
  }

  void push_back(Element value) {
    if (size_ == capacity_) {
      grow(size_ + 1);
    }
    data_[size_++] = value;
  }

  void append(std::span<const Element> values) {
    const std::size_t start = size_;
    std::copy(values.begin(), values.end(), resize(start + values.size()) + start);
  }

  void swap(Buffer& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static constexpr std::size_t least_capacity = 16;

  [[gnu::noinline]] void grow(std::size_t size) {
    const std::size_t capacity = std::max({size + 1, capacity_ + capacity_ / 2, least_capacity});
    const std::size_t added_bytes = (capacity - capacity_) * sizeof(Element);
    budget_->charge(added_bytes);
    void* moved = std::realloc(data_, capacity * sizeof(Element));
    if (moved == nullptr) {
      budget_->release(added_bytes);
      throw MemoryLimitExceeded("the query needs more memory than the machine has");
    }
    data_ = static_cast<Element*>(moved);
    capacity_ = capacity;
  }

  Budget* budget_;
  Element* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace bibgraph::sparql::engine
