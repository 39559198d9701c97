#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace bibgraph::io {

/// ',' if `path` ends in .csv, else a tab.
char table_separator(const std::filesystem::path& path);

/// Appends a row that a spreadsheet shows as text: cells are quoted where needed, and one that starts with
/// = + - or @ (or with apostrophes before one) gains a leading apostrophe.
void append_table_row(std::string& out, char separator, std::initializer_list<std::string_view> cells);

/// Takes away the apostrophe that append_table_row() may have added.
std::string_view unguard_cell(std::string_view cell);

}  // namespace bibgraph::io
