#include <vector>

#include "endpoint/sparql/results/formats.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

void append_xml_term(const vocab::Term& term, std::string& out) {
  std::string_view element = "literal";
  if (term.kind != vocab::TermKind::literal) {
    element = term.kind == vocab::TermKind::iri ? "uri" : "bnode";
  }
  out += '<';
  out += element;
  if (!term.language.empty() || !term.datatype.empty()) {
    out += term.language.empty() ? " datatype=\"" : " xml:lang=\"";
    vocab::append_xml_escaped(out, term.language.empty() ? term.datatype : term.language);
    out += '"';
  }
  out += '>';
  vocab::append_xml_escaped(out, term.value);
  out += "</";
  out += element;
  out += '>';
}

class XmlRowWriter : public RowWriter {
 public:
  void begin(std::span<const std::string> variables, std::string& out) override {
    out.append(xml_results_start).append("<head>");
    for (const std::string& variable : variables) {
      std::string name;
      vocab::append_xml_escaped(name, variable);
      out += "<variable name=\"" + name + "\"/>";
      starts_.push_back("<binding name=\"" + name + "\">");
    }
    out += "</head>\n<results>\n";
  }

  void row(std::span<const std::optional<vocab::Term>> cells, std::string& out) override {
    out += "<result>";
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (const std::optional<vocab::Term>& cell = cells[column]) {
        out += starts_[column];
        append_xml_term(*cell, out);
        out += "</binding>";
      }
    }
    out += "</result>\n";
  }

  void end(std::string& out) override { out += "</results>\n</sparql>\n"; }
  void cut_off(std::string_view reason, std::string& out) override { append_cut_off_line(reason, out); }

 private:
  std::vector<std::string> starts_;
};

}  // namespace

std::unique_ptr<RowWriter> make_xml_writer() {
  return std::make_unique<XmlRowWriter>();
}

}  // namespace bibgraph::sparql
