#pragma once

#include <cstring>
#include <initializer_list>
#include <memory>
#include <string_view>
#include <vector>

namespace bibgraph::io {

/// Text that stays where it is until clear(), which keeps the memory for reuse.
class Arena {
 public:
  char* allocate(std::size_t size) {
    if (size > left_ || next_ == nullptr) {
      next_block(size);
    }
    char* start = next_;
    next_ += size;
    left_ -= size;
    return start;
  }

  std::string_view copy(std::string_view text) {
    char* start = allocate(text.size());
    text.copy(start, text.size());
    return {start, text.size()};
  }

  std::string_view join(std::initializer_list<std::string_view> parts);
  void clear();

 private:
  struct Block {
    std::unique_ptr<char[]> bytes;
    std::size_t size;
  };

  void next_block(std::size_t size);

  std::vector<Block> blocks_;
  std::size_t blocks_used_ = 0;
  char* next_ = nullptr;
  std::size_t left_ = 0;
};

}  // namespace bibgraph::io
