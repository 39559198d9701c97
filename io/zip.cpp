#include <fcntl.h>
#include <unistd.h>
#include <zip.h>

#include <algorithm>

#include "io/handle.hpp"
#include "io/sources.hpp"

namespace bibgraph::io {
namespace {

using Archive = Handle<zip_t, zip_discard>;

Archive open_archive(const std::string& name, const File& file) {
  const int descriptor = ::fcntl(file.descriptor(), F_DUPFD_CLOEXEC, 0);
  int code = 0;
  Archive archive(zip_fdopen(descriptor, 0, &code));
  if (!archive) {
    ::close(descriptor);
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    throw Error(name + ": damaged zip archive: " + cause);
  }
  return archive;
}

class ZipSource final : public Source {
 public:
  ZipSource(const std::string& name, const File& file, std::uint64_t member)
      : name_(name), archive_(open_archive(name, file)), member_(zip_fopen_index(archive_.get(), member, 0)) {
    if (!member_) {
      throw Error(name + ": " + zip_strerror(archive_.get()));
    }
  }

  std::size_t read(std::span<char> buffer) override {
    const zip_int64_t count = zip_fread(member_.get(), buffer.data(), buffer.size());
    if (count < 0) {
      throw DamagedInput(name_ + ": damaged zip data: " + zip_file_strerror(member_.get()));
    }
    return static_cast<std::size_t>(count);
  }

 private:
  std::string name_;
  Archive archive_;
  Handle<zip_file_t, zip_fclose> member_;
};

}  // namespace

std::vector<InputFile> zip_members(const InputFile& archive, const File& file) {
  const Archive opened = open_archive(archive.name, file);
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(opened.get(), 0));
  std::vector<InputFile> members;
  for (std::uint64_t index = 0; index < count; ++index) {
    const char* stored = zip_get_name(opened.get(), index, 0);
    const std::string name = stored != nullptr ? stored : "?";
    const bool hidden = std::filesystem::path(name).filename().string().starts_with('.');
    if (!name.ends_with('/') && !hidden) {
      members.push_back({archive.name + ":" + name, archive.path, index, archive.spool});
    }
  }
  std::sort(members.begin(), members.end(),
            [](const InputFile& left, const InputFile& right) { return left.name < right.name; });
  return members;
}

std::unique_ptr<Source> zip_source(const std::string& name, const File& file, std::uint64_t member) {
  return std::make_unique<ZipSource>(name, file, member);
}

}  // namespace bibgraph::io
