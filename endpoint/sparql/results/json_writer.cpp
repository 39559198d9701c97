#include <array>
#include <vector>

#include "endpoint/sparql/results/formats.hpp"

namespace bibgraph::sparql {
namespace {

class JsonRowWriter : public RowWriter {
 public:
  void begin(std::span<const std::string> variables, std::string& out) override {
    out += R"({"head":{"vars":[)";
    for (const std::string& variable : variables) {
      out += starts_.empty() ? "" : ",";
      vocab::append_quoted(out, variable);
      std::string key = ",";
      vocab::append_quoted(key, variable);
      starts_.push_back({key + R"(:{"type":"uri","value":)", key + R"(:{"type":"bnode","value":)",
                         key + R"(:{"type":"literal","value":)"});
    }
    out += R"(]},"results":{"bindings":[)";
  }

  void row(std::span<const std::optional<vocab::Term>> cells, std::string& out) override {
    out += std::string_view(",\n{").substr(has_rows_ ? 0 : 1);
    has_rows_ = true;
    std::size_t commas_to_skip = 1;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (const std::optional<vocab::Term>& cell = cells[column]) {
        out.append(starts_[column][static_cast<std::size_t>(cell->kind)], commas_to_skip);
        commas_to_skip = 0;
        append_value(*cell, out);
      }
    }
    out += '}';
  }

  void end(std::string& out) override { out += "\n]}}\n"; }

  void cut_off(std::string_view reason, std::string& out) override {
    out += '\n';
    append_cut_off_line(reason, out);
  }

 private:
  static void append_value(const vocab::Term& term, std::string& out) {
    vocab::append_quoted(out, term.value);
    if (!term.language.empty()) {
      out += R"(,"xml:lang":)";
      vocab::append_quoted(out, term.language);
    } else if (!term.datatype.empty()) {
      out += R"(,"datatype":)";
      vocab::append_quoted(out, term.datatype);
    }
    out += '}';
  }

  /// For each column and TermKind, all that comes before the value, from the comma on.
  std::vector<std::array<std::string, 3>> starts_;
  bool has_rows_ = false;
};

}  // namespace

std::unique_ptr<RowWriter> make_json_writer() {
  return std::make_unique<JsonRowWriter>();
}

}  // namespace bibgraph::sparql
