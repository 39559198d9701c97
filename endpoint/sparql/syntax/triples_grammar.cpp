#include <optional>
#include <string>
#include <utility>

#include "endpoint/sparql/syntax/grammar.hpp"
#include "vocab/name.hpp"

namespace bibgraph::sparql {
namespace {

Slot iri_slot(std::string_view iri) {
  return {no_variable, vocab::OwnedTerm(vocab::Term::iri(iri))};
}

std::size_t text_size(const Slot& slot) {
  return slot.term.value.size() + slot.term.datatype.size() + slot.term.language.size();
}

class TriplesGrammar {
 public:
  /// With no `basic_pattern`, reads a template: it has no paths, and its blank nodes are constants.
  TriplesGrammar(ParseState& state, std::optional<std::size_t> basic_pattern, Pattern& basic)
      : state_(state), basic_pattern_(basic_pattern), basic_(basic) {}

  void read() {
    while (at_triples(state_)) {
      const std::size_t before = added_;
      const Slot subject = read_node("a subject");
      const bool has_own_triples = added_ > before;
      if (!has_own_triples || at_verb()) {
        read_properties(subject);
      }
      if (!state_.accept(".")) {
        break;
      }
    }
    if (at_triples(state_)) {
      state_.expected("'.', ';', ',' or '}'");
    }
  }

 private:
  [[nodiscard]] bool at_verb() const {
    return state_.at(TokenKind::variable) || state_.at_iri() || state_.at("a") ||
           (basic_pattern_ && at_path(state_));
  }

  void read_properties(const Slot& subject) {
    read_property(subject);
    while (state_.accept(";")) {
      if (at_verb()) {
        read_property(subject);
      }
    }
  }

  void read_property(const Slot& subject) {
    if (!at_verb()) {
      state_.expected("a predicate");
    }
    if (basic_pattern_ && at_path(state_)) {
      const Path path = read_path(state_);
      do {
        add_path(subject, path, read_node("an object"));
      } while (state_.accept(","));
      return;
    }
    const Slot predicate =
        state_.accept("a") ? iri_slot(vocab::names::rdf<"type">.iri()) : state_.read_variable_or_iri();
    do {
      add(subject, predicate, read_node("an object"));
    } while (state_.accept(","));
  }

  Slot read_node(std::string_view wanted) {
    if (state_.at(TokenKind::variable)) {
      return {state_.read_variable(), {}};
    }
    if (state_.at_constant()) {
      return {no_variable, state_.read_constant()};
    }
    if (state_.at(TokenKind::blank_label)) {
      return basic_pattern_ ? Slot{state_.read_blank_label(*basic_pattern_), {}}
                            : blank("l" + state_.take().value);
    }
    if (state_.at("(")) {
      return read_collection();
    }
    if (!state_.at("[")) {
      state_.expected(wanted);
    }
    state_.open("[");
    Slot node = new_node();
    if (!state_.at("]")) {
      read_properties(node);
    }
    state_.close("]", "';', ',' or ']'");
    return node;
  }

  Slot read_collection() {
    using vocab::names::rdf;
    state_.open("(");
    const auto next_cell = [this] { return state_.at(")") ? iri_slot(rdf<"nil">.iri()) : new_node(); };
    Slot head = next_cell();
    for (Slot cell = head; !state_.at(")");) {
      add(cell, iri_slot(rdf<"first">.iri()), read_node("a member of the list or ')'"));
      Slot rest = next_cell();
      add(cell, iri_slot(rdf<"rest">.iri()), rest);
      cell = std::move(rest);
    }
    state_.close(")");
    return head;
  }

  static Slot blank(const std::string& label) {
    return {no_variable, vocab::OwnedTerm(vocab::Term::blank(label))};
  }

  Slot new_node() {
    return basic_pattern_ ? Slot{state_.hidden_variable("node"), {}}
                          : blank("n" + std::to_string(++blank_nodes_));
  }

  void count(std::size_t bytes) {
    ++added_;
    state_.count_pattern();
    state_.spend(bytes);
  }

  void add(const Slot& subject, const Slot& predicate, const Slot& object) {
    count(text_size(subject) + text_size(predicate) + text_size(object));
    basic_.triples.push_back({subject, predicate, object});
  }

  /// A path is copied for each of its objects, so its steps count each time.
  void count_steps(const Path& path) {
    if (path.parts.empty()) {
      count(path.iri.size());
    }
    state_.spend(sizeof(Path));
    for (const Path& part : path.parts) {
      count_steps(part);
    }
  }

  void add_path(const Slot& from, const Path& path, const Slot& to) {
    if (path.kind == PathKind::link) {
      add(from, iri_slot(path.iri), to);
    } else if (path.kind == PathKind::inverse) {
      add_path(to, path.parts[0], from);
    } else if (path.kind == PathKind::sequence) {
      Slot start = from;
      for (const Path& step : path.parts) {
        Slot end = &step == &path.parts.back() ? to : Slot{state_.hidden_variable("step"), {}};
        add_path(start, step, end);
        start = std::move(end);
      }
    } else {
      count_steps(path);
      state_.spend(text_size(from) + text_size(to));
      basic_.paths.push_back({from, path, to});
    }
  }

  ParseState& state_;
  std::optional<std::size_t> basic_pattern_;
  Pattern& basic_;
  std::size_t added_ = 0;
  std::size_t blank_nodes_ = 0;
};

}  // namespace

bool at_triples(const ParseState& state) {
  return state.at(TokenKind::variable) || state.at(TokenKind::blank_label) || state.at_constant() ||
         state.at("(") || state.at("[");
}

void read_triples(ParseState& state, std::size_t basic_pattern, Pattern& basic) {
  TriplesGrammar(state, basic_pattern, basic).read();
}

std::vector<TriplePattern> read_template(ParseState& state) {
  Pattern basic;
  state.open("{");
  TriplesGrammar(state, std::nullopt, basic).read();
  state.close("}", "a triple or '}'");
  return std::move(basic.triples);
}

}  // namespace bibgraph::sparql
