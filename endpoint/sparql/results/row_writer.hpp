#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "vocab/term.hpp"

namespace bibgraph::sparql {

enum class RowFormat : std::uint8_t { json, xml, csv, tsv, table };

/// By the name that --results takes, which is the enumerator's.
std::optional<RowFormat> row_format_named(std::string_view name);

/// Writes the answer to a SELECT: begin(), row() for each solution, then end() or cut_off(). Each call
/// appends to `out`, which the caller may drain between calls.
class RowWriter {
 public:
  virtual ~RowWriter() = default;

  /// The names have no "?".
  virtual void begin(std::span<const std::string> variables, std::string& out) = 0;
  /// A cell for each variable; none if it is unbound.
  virtual void row(std::span<const std::optional<vocab::Term>> cells, std::string& out) = 0;
  virtual void end(std::string& out) = 0;
  /// Ends with `reason`, in such a way that the document is not valid in its format.
  virtual void cut_off(std::string_view reason, std::string& out) = 0;
};

std::unique_ptr<RowWriter> make_row_writer(RowFormat format);

/// Appends the whole answer to an ASK.
void write_boolean(RowFormat format, bool answer, std::string& out);

}  // namespace bibgraph::sparql
