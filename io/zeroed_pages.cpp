#include "io/zeroed_pages.hpp"

#include <sys/mman.h>

#include <new>
#include <utility>

namespace bibgraph::io {

ZeroedPages::ZeroedPages(std::size_t least_bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  const bool is_huge = least_bytes > huge_page / 2;
  // Linux aligns a mapping to huge pages if it is a whole number of them.
  size_ = is_huge ? (least_bytes + huge_page - 1) / huge_page * huge_page : least_bytes;
  start_ = ::mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start_ == MAP_FAILED) {
    throw std::bad_alloc();
  }
  if (is_huge) {
    ::madvise(start_, size_, MADV_HUGEPAGE);
  }
}

ZeroedPages::ZeroedPages(ZeroedPages&& other) noexcept
    : start_(std::exchange(other.start_, nullptr)), size_(std::exchange(other.size_, 0)) {}

ZeroedPages& ZeroedPages::operator=(ZeroedPages&& other) noexcept {
  std::swap(start_, other.start_);
  std::swap(size_, other.size_);
  return *this;
}

ZeroedPages::~ZeroedPages() {
  if (start_ != nullptr) {
    ::munmap(start_, size_);
  }
}

}  // namespace bibgraph::io
