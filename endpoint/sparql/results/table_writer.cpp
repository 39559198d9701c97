#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <vector>

#include "endpoint/sparql/results/formats.hpp"
#include "endpoint/sparql/syntax/printer.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

/// The columns are as wide as the first rows need, and a longer cell pushes the rest of its row along.
constexpr std::size_t rows_to_measure = 200;
constexpr std::size_t max_column_width = 70;
constexpr std::size_t column_gap = 2;

struct TableCell {
  std::string text;
  std::size_t width = 0;
};

/// Control characters are spelt out, so that data cannot steer the terminal.
TableCell table_cell(std::string_view text) {
  TableCell cell;
  while (!text.empty()) {
    const char32_t code = vocab::take_code_point(text);
    if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
      const std::string escape =
          code == '\n' ? "\\n" : fmt::format("\\u{:04X}", static_cast<std::uint32_t>(code));
      cell.text += escape;
      cell.width += escape.size();
    } else {
      vocab::append_utf8(cell.text, code);
      cell.width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(code));
    }
  }
  return cell;
}

TableCell table_cell(const vocab::Term& term) {
  if (term.kind != vocab::TermKind::literal) {
    return table_cell(to_text(term));
  }
  return term.language.empty() ? table_cell(term.value)
                               : table_cell(fmt::format("{} @{}", term.value, term.language));
}

class TableRowWriter : public RowWriter {
 public:
  void begin(std::span<const std::string> variables, std::string& /*out*/) override {
    std::vector<TableCell>& heading = held_.emplace_back();
    for (const std::string& variable : variables) {
      heading.push_back(table_cell(variable));
    }
  }

  void row(std::span<const std::optional<vocab::Term>> cells, std::string& out) override {
    std::vector<TableCell>& line = held_.emplace_back();
    for (const std::optional<vocab::Term>& cell : cells) {
      line.push_back(cell ? table_cell(*cell) : TableCell());
    }
    if (++rows_ >= rows_to_measure) {
      flush(out);
    }
  }

  void end(std::string& out) override {
    flush(out);
    out += fmt::format("({} row{})\n", rows_, rows_ == 1 ? "" : "s");
  }

  void cut_off(std::string_view reason, std::string& out) override {
    flush(out);
    append_cut_off_line(reason, out);
  }

 private:
  void measure() {
    std::vector<TableCell> rule(held_[0].size());
    for (std::size_t column = 0; column < rule.size(); ++column) {
      std::size_t width = 0;
      for (const std::vector<TableCell>& line : held_) {
        width = std::max(width, std::min(line[column].width, max_column_width));
      }
      widths_.push_back(width);
      rule[column] = {std::string(width, '-'), width};
    }
    held_.insert(held_.begin() + 1, std::move(rule));
    measured_ = true;
  }

  void flush(std::string& out) {
    if (!measured_) {
      measure();
    }
    for (const std::vector<TableCell>& line : held_) {
      std::size_t blanks = 0;
      for (std::size_t column = 0; column < line.size(); ++column) {
        if (!line[column].text.empty()) {
          out.append(blanks, ' ').append(line[column].text);
          blanks = 0;
        }
        blanks += widths_[column] - std::min(line[column].width, widths_[column]) + column_gap;
      }
      out += '\n';
    }
    held_.clear();
  }

  std::vector<std::vector<TableCell>> held_;
  std::vector<std::size_t> widths_;
  std::size_t rows_ = 0;
  bool measured_ = false;
};

}  // namespace

std::unique_ptr<RowWriter> make_table_writer() {
  return std::make_unique<TableRowWriter>();
}

}  // namespace bibgraph::sparql
