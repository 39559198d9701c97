#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "mapping/records/pages/page.hpp"
#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

struct MarcRow {
  std::string_view tag;
  std::string_view content;  ///< What follows the tag's cell.
  char separator;            ///< Between its cells.
};

/// Where the next "|a " that starts a word is, or npos.
std::size_t find_subfield_mark(std::string_view text, std::size_t from) {
  for (std::size_t at = text.find('|', from); at != std::string_view::npos; at = text.find('|', at + 1)) {
    const bool starts_word = at == 0 || vocab::is_space(text[at - 1]);
    if (starts_word && at + 1 < text.size() && vocab::is_alnum(text[at + 1]) &&
        (at + 2 == text.size() || vocab::is_space(text[at + 2]))) {
      return at;
    }
  }
  return std::string_view::npos;
}

std::optional<MarcRow> read_marc_row(std::string_view line) {
  const bool is_markdown = line.starts_with("| ");
  const std::string_view row = table_row_content(line);
  const std::string_view tag = row.substr(0, row.find_first_of(" \t"));
  std::string_view content = row.substr(tag.size());
  const char separator = is_markdown ? '|' : (content.starts_with('\t') ? '\t' : ' ');
  content.remove_prefix(std::min<std::size_t>(content.size(), is_markdown ? 3 : 1));
  if (tag == "LEADER" || tag == "LDR") {
    return content.size() >= 12 && vocab::contains(content, "22")
               ? std::optional(MarcRow{"LDR", content, separator})
               : std::nullopt;
  }
  constexpr std::size_t widest_indicators = 12;
  const bool is_tag = tag.size() == 3 && std::all_of(tag.begin(), tag.end(), vocab::is_alnum);
  const bool is_field =
      is_control_tag(tag) || find_subfield_mark(content, 0) <= widest_indicators ||
      (vocab::all_digits(tag) && content.find_first_not_of("0123456789 \t") == std::string_view::npos &&
       content.size() <= 4 && !is_markdown);
  return is_tag && is_field ? std::optional(MarcRow{tag, content, separator}) : std::nullopt;
}

/// A page drops the cell of a blank indicator, so MARC 21's definitions must tell which one is left.
bool is_second_indicator(std::string_view tag, char indicator) {
  if (tag == "600" || tag == "610" || tag == "611" || tag == "630") {
    return indicator >= '4';
  }
  if (tag == "050" || tag == "055" || tag == "060" || tag == "082") {
    return indicator == '4' || (tag == "055" && indicator > '1');
  }
  if (tag >= "700" && tag <= "711") {
    return tag == "700" && indicator == '2';
  }
  if (tag >= "760" && tag <= "787") {
    return indicator > '1';
  }
  constexpr std::string_view only_second = "047 048 072 222 264 377 440 830 866 867 868";
  return (tag.starts_with('6') && tag != "689" && tag != "654") || vocab::contains(only_second, tag);
}

std::string read_indicators(const MarcRow& row, std::string_view cells, std::string_view subfields) {
  std::string indicators;
  for (std::string_view rest = cells; row.separator != ' ' && vocab::contains(rest, row.separator);) {
    const std::string_view cell = vocab::trim(vocab::take_until(rest, row.separator));
    indicators += cell.empty() ? ' ' : cell.front();
  }
  if (indicators.size() == 2) {
    return indicators;
  }
  indicators = cells;
  std::erase_if(indicators, [](char c) { return c == '|' || vocab::is_space(c); });
  const bool is_linked = row.tag == "880" && subfields.starts_with("|6 ") && subfields.size() >= 6;
  if (indicators.size() == 1 &&
      is_second_indicator(is_linked ? subfields.substr(3, 3) : row.tag, indicators[0])) {
    indicators.insert(0, " ");
  }
  indicators.resize(2, ' ');
  return indicators;
}

void add_marc_row(const MarcRow& row, RecordBuilder& builder) {
  if (row.tag == "LDR") {
    builder.leader(row.content);
    return;
  }
  if (is_control_tag(row.tag)) {
    builder.control_field(row.tag, row.content);
    return;
  }
  std::size_t mark = find_subfield_mark(row.content, 0);
  if (mark == std::string_view::npos) {
    return;
  }
  const std::string indicators = read_indicators(row, row.content.substr(0, mark), row.content.substr(mark));
  builder.data_field(row.tag, indicators.substr(0, 1), indicators.substr(1));
  while (mark != std::string_view::npos) {
    const std::size_t next = find_subfield_mark(row.content, mark + 2);
    builder.subfield(row.content[mark + 1], vocab::trim(row.content.substr(0, next).substr(mark + 2)));
    mark = next;
  }
}

bool is_leader_row(std::string_view line) {
  const std::optional<MarcRow> row = read_marc_row(line);
  return row && row->tag == "LDR";
}

/// Markdown may write a bar inside a cell as `\|`.
std::string_view with_plain_bars(std::string_view line, RecordBuilder& builder) {
  if (!line.starts_with("| ") || !vocab::contains(line, "\\|")) {
    return line;
  }
  std::string plain;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (!line.substr(at).starts_with("\\|")) {
      plain += line[at];
    }
  }
  return builder.keep(plain);
}

}  // namespace

bool has_marc_view(const PageLines& lines) {
  return std::any_of(lines.begin(), lines.end(), is_leader_row);
}

void parse_marc_view(const PageLines& lines, RecordBuilder& builder) {
  std::vector<MarcRow> rows;
  std::vector<std::string_view> strays;  // They are inside the table only if another row follows.
  for (auto line = std::find_if(lines.begin(), lines.end(), is_leader_row); line != lines.end(); ++line) {
    const std::optional<MarcRow> row = read_marc_row(with_plain_bars(*line, builder));
    if (row && row->tag == "LDR" && !rows.empty()) {
      builder.warn("",
                   "the page has a second record, which was left out; save each page in a file of its own");
      break;
    }
    if (row) {
      for (const std::string_view stray : std::exchange(strays, {})) {
        builder.warn("",
                     fmt::format("a line of the MARC table was not understood: {}", quote_excerpt(stray)));
      }
      rows.push_back(*row);
    } else if (find_subfield_mark(*line, 0) == 0 && strays.empty() && !rows.empty() &&
               rows.back().separator != '|') {
      std::string_view& content = rows.back().content;
      content = {content.data(), static_cast<std::size_t>(line->data() + line->size() - content.data())};
    } else if (line->find_first_not_of("|-: ") != std::string_view::npos) {
      strays.push_back(*line);
    }
  }
  if (!strays.empty() && vocab::all_digits(table_row_content(strays.front()).substr(0, 3))) {
    builder.warn(
        "", fmt::format("a line of the MARC table was not understood: {}", quote_excerpt(strays.front())));
  }
  for (const MarcRow& row : rows) {
    add_marc_row(row, builder);
  }
}

}  // namespace bibgraph::records
