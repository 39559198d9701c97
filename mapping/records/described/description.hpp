#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "mapping/records/builder.hpp"
#include "mapping/records/described/genres.hpp"

namespace bibgraph::records {

enum class AgentKind : std::uint8_t { unknown, person, organisation };

/// A resource as a source other than MARC describes it. It is written out as a MARC 21 record, so that the
/// mapping interprets every input in one way. Empty values and repeats are ignored.
class Description {
 public:
  using Subfields = std::vector<std::pair<char, std::string>>;

  explicit Description(RecordBuilder& builder) : builder_(builder) {}

  void set_id(std::string_view id) { id_ = id; }
  void set_online() { online_ = true; }

  /// The first title is the main one and the others are variants.
  void add_title(std::string_view title, std::string_view subtitle = {},
                 std::string_view responsibility = {});
  /// `role` is a relator code or a word. The first creator is the main entry.
  void add_creator(std::string_view name, AgentKind kind, std::string_view role = "aut");
  void add_contributor(std::string_view name, AgentKind kind, std::string_view role = "ctb");
  void add_place(std::string_view place);
  void add_publisher(std::string_view name);
  /// Any text with a year in it. The earliest that is not a repository's timestamp is the date of
  /// publication.
  void add_date(std::string_view text);
  void add_language(std::string_view text);
  void add_type(std::string_view text);
  /// A heading, with " -- " before each subdivision.
  void add_subject(std::string_view heading, std::string_view tag = "650");
  /// A DOI, handle, URN, ISBN, ISSN, URL or citation, told apart by its form.
  void add_identifier(std::string_view text);
  void add_isbn(std::string_view text);
  void add_issn(std::string_view text);
  /// The publication that the resource appeared in or was taken from.
  void add_source(std::string_view text);
  /// "xix, 290 pages : illustrations ; 23 cm"
  void add_extent(std::string_view text);
  void add_summary(std::string_view text);
  void add_note(std::string_view tag, std::string_view text) {
    add_field(tag, "  ", {{'a', std::string(text)}});
  }
  void add_field(std::string_view tag, std::string_view indicators, Subfields subfields);

  /// Gives the record to the builder. Throws Unreadable if nothing was described.
  void write();

 private:
  struct DraftField {
    std::string tag;
    std::string indicators;
    Subfields subfields;

    bool operator<(const DraftField& other) const {
      return std::tie(tag, indicators, subfields) < std::tie(other.tag, other.indicators, other.subfields);
    }
  };

  void add_agent(std::string_view name, AgentKind kind, std::string_view role, bool is_main);
  void add_link(std::string_view url) { add_field("856", "40", {{'u', std::string(url)}}); }
  /// Returns the year of publication, or "".
  std::string add_publication();
  void add_hosts();
  [[nodiscard]] std::string field_008(std::string_view year) const;
  void write_data_fields();

  RecordBuilder& builder_;
  std::string id_;
  std::string title_;
  bool online_ = false;
  bool has_main_entry_ = false;
  const Genre* genre_ = nullptr;
  Subfields imprint_;
  std::vector<std::string> dates_;
  std::vector<std::string_view> languages_;
  std::vector<std::string> issns_;
  std::vector<std::string> sources_;
  std::vector<DraftField> fields_;
};

}  // namespace bibgraph::records
