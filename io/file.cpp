#include "io/file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "io/error.hpp"

namespace bibgraph::io {
namespace {

File open_with(const std::filesystem::path& path, int flags, const char* verb) {
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    throw_system_error(verb + path.string());
  }
  return {descriptor, path.string()};
}

/// Repeats `step(done)`, a read or a write, until `size` bytes are done or it returns 0.
template <typename Step>
std::size_t transfer(std::size_t size, const char* verb, const std::string& name, Step step) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = step(done);
    if (count > 0) {
      done += static_cast<std::size_t>(count);
    } else if (count == 0) {
      break;
    } else if (errno == EINTR) {
      // Only a wait on a pipe or a terminal is interrupted, and only by a signal that asks us to stop.
      throw Cancelled();
    } else if (errno == EPIPE) {
      throw OutputClosed(name + " was closed");
    } else {
      throw_system_error(verb + name);
    }
  }
  return done;
}

}  // namespace

File File::open(const std::filesystem::path& path) {
  return open_with(path, O_RDONLY, "cannot open ");
}

File File::create(const std::filesystem::path& path) {
  return open_with(path, O_RDWR | O_CREAT | O_TRUNC, "cannot create ");
}

File File::scratch(const std::filesystem::path& folder) {
  std::string pattern = (folder / ".bibgraph-XXXXXX").string();
  const int descriptor = ::mkostemp(pattern.data(), O_CLOEXEC);
  if (descriptor < 0) {
    throw_system_error("cannot create a scratch file in " + folder.string());
  }
  ::unlink(pattern.c_str());
  return {descriptor, "a scratch file in " + folder.string()};
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
  }
}

std::uint64_t File::size() const {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) {
    throw_system_error("cannot examine " + name_);
  }
  return static_cast<std::uint64_t>(status.st_size);
}

std::size_t File::read(std::span<char> buffer) {
  return transfer(buffer.size(), "cannot read ", name_, [&](std::size_t done) {
    return ::read(descriptor_, buffer.data() + done, buffer.size() - done);
  });
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  return transfer(buffer.size(), "cannot read ", name_, [&](std::size_t done) {
    return ::pread(descriptor_, buffer.data() + done, buffer.size() - done,
                   static_cast<off_t>(offset + done));
  });
}

void File::write(std::string_view bytes) {
  const std::size_t written = transfer(bytes.size(), "cannot write ", name_, [&](std::size_t done) {
    return ::write(descriptor_, bytes.data() + done, bytes.size() - done);
  });
  if (written != bytes.size()) {
    throw Error("cannot write " + name_ + ": the device takes no more");
  }
}

void File::write_at(std::uint64_t offset, std::string_view bytes) {
  const std::size_t written = transfer(bytes.size(), "cannot write ", name_, [&](std::size_t done) {
    return ::pwrite(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
  });
  if (written != bytes.size()) {
    throw Error("cannot write " + name_ + ": the device takes no more");
  }
}

void File::sync() {
  // EINVAL: this kind of file cannot be synced, as with folders on some network file systems.
  if (::fsync(descriptor_) != 0 && errno != EINVAL) {
    throw_system_error("cannot write " + name_);
  }
}

MappedFile::MappedFile(const File& file) {
  const std::uint64_t size = file.size();
  if (size == 0) {
    return;
  }
  const void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file.descriptor(), 0);
  if (start == MAP_FAILED) {
    throw_system_error("cannot map " + file.name());
  }
  bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

MappedFile& MappedFile::operator=(MappedFile&& other) noexcept {
  std::swap(bytes_, other.bytes_);
  return *this;
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) {
    ::munmap(const_cast<char*>(bytes_.data()), bytes_.size());
  }
}

std::string read_file(const std::filesystem::path& path) {
  File file = File::open(path);
  std::string content;
  std::array<char, 16 * 1024> buffer;
  while (const std::size_t count = file.read(buffer)) {
    content.append(buffer.data(), count);
  }
  return content;
}

void sync_folder(const std::filesystem::path& folder) {
  open_with(folder, O_RDONLY | O_DIRECTORY, "cannot open ").sync();
}

}  // namespace bibgraph::io
