#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace bibgraph::bibframe {

inline constexpr std::size_t fixed_data_size = 40;
inline constexpr std::size_t language_position = 35;
inline constexpr char fill_character = '|';

using FixedData = std::array<char, fixed_data_size>;

/// The positions of an 008 that can be trusted, and fill characters for the others. One of the wrong length
/// may have been cut off, or have lost or gained characters anywhere, as when a web page folds its blanks.
FixedData read_fixed_data(std::string_view text);

}  // namespace bibgraph::bibframe
