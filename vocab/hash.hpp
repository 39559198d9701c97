#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

// A 64-bit hash that also runs at compile time, which xxHash does not. Skolem IRIs are made from it, so its
// values must never change.
namespace bibgraph::vocab {

static_assert(std::endian::native == std::endian::little, "bibgraph's file formats are little-endian");

/// Combines two hashes; the order matters.
constexpr std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
  const auto product = static_cast<__uint128_t>(first ^ 0x9e3779b97f4a7c15U) * (second ^ 0xd1b54a32d192ed03U);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
}

namespace detail {

constexpr std::uint64_t load_bytes(const char* bytes, std::size_t count) {
  std::uint64_t word = 0;
  if (!std::is_constant_evaluated() && count == sizeof word) {
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  for (std::size_t index = 0; index < count; ++index) {
    word |= std::uint64_t{static_cast<unsigned char>(bytes[index])} << (8 * index);
  }
  return word;
}

}  // namespace detail

constexpr std::uint64_t hash_text(std::string_view text) {
  const std::size_t size = text.size();
  const char* bytes = text.data();
  if (size < 8) {
    return mix(mix(detail::load_bytes(bytes, size), size), size);
  }
  std::uint64_t hash = mix(size, 0);
  std::size_t at = 0;
  for (; at + 16 < size; at += 16) {
    hash = mix(detail::load_bytes(bytes + at, 8), detail::load_bytes(bytes + at + 8, 8) ^ hash);
  }
  // The last two words may overlap each other and the words before them.
  const std::size_t last_but_one = size < 16 ? 0 : size - 16;
  hash = mix(detail::load_bytes(bytes + last_but_one, 8), detail::load_bytes(bytes + size - 8, 8) ^ hash);
  return mix(hash, size);
}

}  // namespace bibgraph::vocab
