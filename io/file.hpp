#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace bibgraph::io {

/// An open file descriptor. Every failure is an Error that names the file.
class File {
 public:
  static File open(const std::filesystem::path& path);
  /// Creates or empties a file, for writing and reading.
  static File create(const std::filesystem::path& path);
  /// A file with no name in `folder`, which vanishes when closed, even after `kill -9`.
  static File scratch(const std::filesystem::path& folder);

  /// Takes over `descriptor`.
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t size() const;

  /// Both fill `buffer` unless the file ends first, and return the number of bytes read.
  std::size_t read(std::span<char> buffer);
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  /// Unbuffered; writes all of `bytes`.
  void write(std::string_view bytes);
  void write_at(std::uint64_t offset, std::string_view bytes);
  void sync();

 private:
  int descriptor_;
  std::string name_;
};

/// A whole file mapped read-only. It stays valid after the file is closed or removed.
class MappedFile {
 public:
  MappedFile() = default;
  explicit MappedFile(const File& file);
  explicit MappedFile(const std::filesystem::path& path) : MappedFile(File::open(path)) {}
  MappedFile(MappedFile&& other) noexcept;
  MappedFile& operator=(MappedFile&& other) noexcept;
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

std::string read_file(const std::filesystem::path& path);

/// Makes the renames and new names in `folder` durable.
void sync_folder(const std::filesystem::path& folder);

}  // namespace bibgraph::io
