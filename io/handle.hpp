#pragma once

#include <memory>

namespace bibgraph::io {

template <auto Release>
struct Releaser {
  template <typename T>
  void operator()(T* pointer) const {
    Release(pointer);
  }
};

/// Owns a C library's handle: `Handle<SerdReader, serd_reader_free>`.
template <typename T, auto Release>
using Handle = std::unique_ptr<T, Releaser<Release>>;

}  // namespace bibgraph::io
