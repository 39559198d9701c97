#include "io/csv.hpp"

#include <strings.h>

namespace bibgraph::io {
namespace {

bool needs_guard(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(cell[first]) != std::string_view::npos;
}

void append_cell(std::string& out, std::string_view cell) {
  // A spreadsheet may split at any of these, whatever the file's own separator.
  const bool quoted = cell.find_first_of("\"\t\r\n,;") != std::string_view::npos;
  if (quoted) {
    out += '"';
  }
  if (needs_guard(cell)) {
    out += '\'';
  }
  for (const char c : cell) {
    out.append(c == '"' ? 2 : 1, c);
  }
  if (quoted) {
    out += '"';
  }
}

}  // namespace

char table_separator(const std::filesystem::path& path) {
  return ::strcasecmp(path.extension().c_str(), ".csv") == 0 ? ',' : '\t';
}

void append_table_row(std::string& out, char separator, std::initializer_list<std::string_view> cells) {
  bool first = true;
  for (const std::string_view cell : cells) {
    if (!first) {
      out += separator;
    }
    first = false;
    append_cell(out, cell);
  }
  out += '\n';
}

std::string_view unguard_cell(std::string_view cell) {
  return cell.starts_with('\'') && needs_guard(cell) ? cell.substr(1) : cell;
}

}  // namespace bibgraph::io
