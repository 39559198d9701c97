#include "endpoint/store/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>

#include "endpoint/store/building/locked_folder.hpp"
#include "endpoint/store/building/row_merge.hpp"
#include "endpoint/store/building/row_runs.hpp"
#include "endpoint/store/building/segment_feed.hpp"
#include "endpoint/store/building/term_numbering.hpp"
#include "endpoint/store/building/words.hpp"
#include "endpoint/store/building/writers.hpp"
#include "vocab/text.hpp"

namespace bibgraph::store {
namespace {

bool is_attachment_name(std::string_view name) {
  const auto is_allowed = [](char c) { return vocab::is_lower(c) || vocab::is_digit(c) || c == '-'; };
  return !name.empty() && std::all_of(name.begin(), name.end(), is_allowed);
}

/// Writes all that follows from the statements.
void write_tables(Workshop& workshop, ScratchFile& scratch, std::vector<Segment>& segments) {
  const TermNumbering numbering(workshop, scratch, segments);
  for (const Id id : numbering.predicates()) {
    workshop.manifest().predicates.push_back({.id = id});
  }
  auto runs = sort_rows(workshop, segments, numbering);
  workshop.begin_stage("writing indexes", all_orders.size() * count_rows(segments));
  workshop.run(1 + all_orders.size(), [&](std::size_t task) {
    if (task == 0) {
      write_word_index(workshop, scratch, numbering.searchable_texts(), numbering.first_key_id());
    } else {
      write_index(workshop, all_orders[task - 1], std::move(runs[task - 1]));
    }
  });
}

/// Returns what it wrote.
std::string write_manifest(Workshop& workshop) {
  std::string bytes = encode_manifest(workshop.manifest());
  io::File file = io::File::create(workshop.folder() / files::manifest);
  file.write(bytes);
  if (workshop.options().durable) {
    file.sync();
  }
  return bytes;
}

}  // namespace

struct Builder::State {
  State(const std::filesystem::path& path, BuildOptions options)
      : folder(path),
        workshop(std::move(options), folder.next_folder()),
        scratch(std::make_unique<ScratchFile>(workshop.folder())) {
    while (feeds.size() < workshop.options().threads) {
      feeds.push_back(std::make_unique<SegmentFeed>(workshop, *scratch));
    }
  }

  std::vector<Segment> finish_feeds() {
    std::vector<std::vector<Segment>> parts(feeds.size());
    workshop.run(feeds.size(), [&](std::size_t index) { parts[index] = feeds[index]->finish(); });
    feeds.clear();
    std::vector<Segment> segments;
    for (std::vector<Segment>& part : parts) {
      std::move(part.begin(), part.end(), std::back_inserter(segments));
    }
    return segments;
  }

  LockedFolder folder;
  Workshop workshop;
  std::unique_ptr<ScratchFile> scratch;
  std::vector<std::unique_ptr<SegmentFeed>> feeds;
  std::mutex mutex;  ///< Guards the attachments and the manifest's metadata.
  std::map<std::string, SectionWriter> attachments;
};

Builder::Builder(const std::filesystem::path& folder, BuildOptions options)
    : state_(std::make_unique<State>(folder, std::move(options))) {}

Builder::~Builder() = default;

Feed& Builder::feed(unsigned thread) {
  return *state_->feeds.at(thread);
}

void Builder::set_metadata(std::string_view key, std::string_view value) {
  const std::scoped_lock lock(state_->mutex);
  state_->workshop.manifest().metadata[std::string(key)] = value;
}

void Builder::attach(std::string_view name, std::string_view bytes) {
  if (!is_attachment_name(name)) {
    throw io::Error(fmt::format("'{}' cannot name an attachment of a store", name));
  }
  const std::string file = files::attachment(name);
  const std::scoped_lock lock(state_->mutex);
  state_->attachments.try_emplace(file, state_->workshop, file).first->second.write(bytes);
}

BuildSummary Builder::commit() {
  // Whatever happens, the lock is released and the memory freed on return.
  const std::unique_ptr<State> state = std::move(state_);
  Workshop& workshop = state->workshop;
  for (auto& [name, attachment] : state->attachments) {
    attachment.finish();
  }
  std::vector<Segment> segments = state->finish_feeds();
  write_tables(workshop, *state->scratch, segments);
  state->scratch.reset();
  const std::string bytes = write_manifest(workshop);
  workshop.check_cancellation();
  state->folder.publish(fingerprint_of(bytes), workshop.options().durable);

  const Manifest& manifest = workshop.manifest();
  const TermCounts& terms = manifest.terms;
  BuildSummary summary{.statements_given = count_rows(segments),
                       .statements = manifest.statements,
                       .terms = terms.blanks + terms.iris + terms.texts + terms.typed,
                       .disk_size = bytes.size(),
                       .generation = state->folder.next_number()};
  for (const auto& [name, section] : manifest.sections) {
    summary.disk_size += section_file_size(section.size);
  }
  return summary;
}

}  // namespace bibgraph::store
