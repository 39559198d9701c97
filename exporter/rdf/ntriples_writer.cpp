#include "exporter/rdf/layout.hpp"
#include "exporter/rdf/text_writers.hpp"

namespace bibgraph::exporter {
namespace {

class NTriplesWriter final : public GraphWriter {
 public:
  explicit NTriplesWriter(std::string_view graph_iri)
      : line_end_(graph_iri.empty() ? " .\n" : " <" + std::string(graph_iri) + "> .\n") {}

  void write(const vocab::Graph& graph, std::string& out) override {
    labels_.begin(graph);
    for (vocab::Node subject{0}; subject.index < graph.node_count(); ++subject.index) {
      if (!graph.is_described(subject)) {
        continue;
      }
      line_start_.clear();
      append_node(line_start_, graph, subject);
      line_start_ += " <";
      for (const vocab::Edge edge : graph.edges(subject)) {
        out += line_start_;
        out += edge.predicate.iri();
        out += "> ";
        append_node(out, graph, edge.object);
        out += line_end_;
      }
    }
  }

 private:
  void append_node(std::string& out, const vocab::Graph& graph, vocab::Node node) const {
    if (graph.kind(node) == vocab::TermKind::blank) {
      labels_.append(out, graph, node);
    } else {
      vocab::append_ntriples(out, graph.term(node));
    }
  }

  BlankLabels labels_;
  std::string line_start_;
  std::string line_end_;
};

}  // namespace

std::unique_ptr<GraphWriter> make_ntriples_writer(std::string_view graph_iri) {
  return std::make_unique<NTriplesWriter>(graph_iri);
}

}  // namespace bibgraph::exporter
