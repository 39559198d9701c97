#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/input.hpp"

// The sources behind Input.
namespace bibgraph::io {

std::unique_ptr<Source> file_source(std::shared_ptr<const File> file);
std::unique_ptr<Source> memory_source(std::string bytes);

/// Both read on through streams that were joined with `cat`.
std::unique_ptr<Source> gzip_source(Input packed);
std::unique_ptr<Source> zstd_source(Input packed);

/// The files in a zip archive by name, without folders and hidden files.
std::vector<InputFile> zip_members(const InputFile& archive, const File& file);
std::unique_ptr<Source> zip_source(const std::string& name, const File& file, std::uint64_t member);

}  // namespace bibgraph::io
