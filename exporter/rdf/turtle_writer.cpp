#include <fmt/core.h>

#include "exporter/rdf/appender.hpp"
#include "exporter/rdf/layout.hpp"
#include "exporter/rdf/text_writers.hpp"

namespace bibgraph::exporter {
namespace {

class TurtleWriter final : public GraphWriter {
 public:
  explicit TurtleWriter(std::string_view graph_iri) : graph_iri_(graph_iri) {}

  [[nodiscard]] std::string header() const override {
    std::string text;
    for (const vocab::Prefix& prefix : vocab::prefixes) {
      text += fmt::format("@prefix {}: <{}> .\n", prefix.name, prefix.iri);
    }
    return graph_iri_.empty() ? text : fmt::format("{}\n<{}> {{\n", text, graph_iri_);
  }

  [[nodiscard]] std::string footer() const override { return graph_iri_.empty() ? "" : "}\n"; }

  void write(const vocab::Graph& graph, std::string& text) override {
    Appender out(text);
    graph_ = &graph;
    out_ = &out;
    layout_.walk(graph, [this](vocab::Node subject) {
      *out_ << '\n';
      write_term(subject);
      write_statements(subject, 1, false);
      *out_ << " .\n";
    });
    out_ = nullptr;
  }

 private:
  void new_line(int depth) {
    constexpr std::string_view indent = "\n                                ";
    *out_ << indent.substr(0, 1 + 2 * static_cast<std::size_t>(depth));
  }

  void write_name(vocab::Name name) {
    if (const vocab::Prefix* prefix = name.prefix()) {
      *out_ << prefix->name << ':' << name.local();
    } else {
      *out_ << '<' << name.iri() << '>';
    }
  }

  void write_term(vocab::Node node) {
    if (graph_->kind(node) == vocab::TermKind::iri) {
      write_name(graph_->name_of(node));
    } else if (graph_->kind(node) == vocab::TermKind::blank) {
      *out_ << "_:" << layout_.label(node);
    } else {
      out_->quoted(graph_->text(node));
      if (!graph_->language(node).empty()) {
        *out_ << '@' << graph_->language(node);
      } else if (!graph_->name_of(node).empty()) {
        *out_ << "^^";
        write_name(graph_->name_of(node));
      }
    }
  }

  /// A node of a type and one value reads best on one line.
  [[nodiscard]] bool is_short(vocab::Node node) const {
    int count = 0;
    for (const vocab::Edge edge : graph_->edges(node)) {
      if (++count > 2 || graph_->is_anonymous(edge.object)) {
        return false;
      }
    }
    return true;
  }

  void write_object(vocab::Node node, int depth) {
    if (layout_.nest_list(node, depth)) {
      *out_ << "( ";
      layout_.for_each_member(node, [&](vocab::Node member) {
        write_object(member, depth + 1);
        *out_ << ' ';
      });
      *out_ << ')';
    } else if (layout_.nest(node, depth)) {
      *out_ << '[';
      write_statements(node, depth + 1, is_short(node));
      *out_ << " ]";
    } else {
      write_term(node);
    }
  }

  /// Types follow the subject on its line; every other statement has a line of its own.
  void write_statements(vocab::Node subject, int depth, bool on_one_line) {
    const Layout::Range range = layout_.group(subject);
    bool after_type = false;
    for (std::size_t index = range.first; index < range.last; ++index) {
      const vocab::Edge edge = layout_.statement(index);
      const bool is_type = edge.predicate == vocab::names::rdf<"type">;
      if (is_type) {
        *out_ << (after_type ? ", " : " a ");
      } else {
        *out_ << (index == range.first ? "" : " ;");
        if (on_one_line) {
          *out_ << ' ';
        } else {
          new_line(depth);
        }
        write_name(edge.predicate);
        *out_ << ' ';
      }
      after_type = is_type;
      write_object(edge.object, depth);
    }
    layout_.release(range);
  }

  std::string graph_iri_;
  Layout layout_;
  const vocab::Graph* graph_ = nullptr;
  Appender* out_ = nullptr;
};

}  // namespace

std::unique_ptr<GraphWriter> make_turtle_writer(std::string_view graph_iri) {
  return std::make_unique<TurtleWriter>(graph_iri);
}

}  // namespace bibgraph::exporter
