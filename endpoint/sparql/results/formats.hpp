#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "endpoint/sparql/results/row_writer.hpp"

namespace bibgraph::sparql {

std::unique_ptr<RowWriter> make_json_writer();
std::unique_ptr<RowWriter> make_xml_writer();
std::unique_ptr<RowWriter> make_csv_writer();
std::unique_ptr<RowWriter> make_tsv_writer();
std::unique_ptr<RowWriter> make_table_writer();

inline constexpr std::string_view xml_results_start =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<sparql xmlns=\"http://www.w3.org/2005/sparql-results#\">\n";

/// Appends the last line of a result that was cut off. It opens a quotation and never closes it, which none
/// of our formats allows.
void append_cut_off_line(std::string_view reason, std::string& out);

}  // namespace bibgraph::sparql
