#pragma once

#include "io/embedded.hpp"

namespace bibgraph::vocab {

/// The files of vocab/data/.
std::span<const io::EmbeddedFile> data_files();

}  // namespace bibgraph::vocab
