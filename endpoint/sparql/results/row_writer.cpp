#include "endpoint/sparql/results/row_writer.hpp"

#include <array>

#include "endpoint/sparql/results/formats.hpp"

namespace bibgraph::sparql {
namespace {

struct RowFormatInfo {
  RowFormat format;
  std::string_view name;
  std::unique_ptr<RowWriter> (*make)();
};

constexpr std::array row_formats = {
    RowFormatInfo{RowFormat::json, "json", make_json_writer},
    RowFormatInfo{RowFormat::xml, "xml", make_xml_writer},
    RowFormatInfo{RowFormat::csv, "csv", make_csv_writer},
    RowFormatInfo{RowFormat::tsv, "tsv", make_tsv_writer},
    RowFormatInfo{RowFormat::table, "table", make_table_writer},
};

}  // namespace

std::optional<RowFormat> row_format_named(std::string_view name) {
  for (const RowFormatInfo& info : row_formats) {
    if (info.name == name) {
      return info.format;
    }
  }
  return std::nullopt;
}

std::unique_ptr<RowWriter> make_row_writer(RowFormat format) {
  return row_formats[static_cast<std::size_t>(format)].make();
}

void write_boolean(RowFormat format, bool answer, std::string& out) {
  const std::string_view word = answer ? "true" : "false";
  if (format == RowFormat::json) {
    out.append(R"({"head":{},"boolean":)").append(word).append("}\n");
  } else if (format == RowFormat::xml) {
    out.append(xml_results_start).append("<head/>\n<boolean>").append(word).append("</boolean>\n</sparql>\n");
  } else {
    out.append(word).append(format == RowFormat::csv ? "\r\n" : "\n");
  }
}

void append_cut_off_line(std::string_view reason, std::string& out) {
  out += "\"ERROR: this result is incomplete: ";
  for (const char c : reason) {
    out += c == '"' || static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  out += '\n';
}

}  // namespace bibgraph::sparql
