#include <utility>

#include "endpoint/sparql/syntax/grammar.hpp"
#include "vocab/name.hpp"

namespace bibgraph::sparql {
namespace {

Path path_around(PathKind kind, Path part) {
  Path path{kind, {}, {}};
  path.parts.push_back(std::move(part));
  return path;
}

Path read_link(ParseState& state) {
  if (state.accept("a")) {
    return {PathKind::link, std::string(vocab::names::rdf<"type">.iri()), {}};
  }
  if (!state.at_iri()) {
    state.expected("a predicate");
  }
  return {PathKind::link, state.read_iri(), {}};
}

Path read_negated_set(ParseState& state) {
  Path forward{PathKind::negated, {}, {}};
  Path backward = forward;
  const auto read_member = [&] {
    state.count_pattern();
    Path& side = state.accept("^") ? backward : forward;
    side.parts.push_back(read_link(state));
  };
  if (state.at("(")) {
    state.open("(");
    for (bool more = !state.at(")"); more; more = state.accept("|")) {
      read_member();
    }
    state.close(")", "'|' or ')'");
  } else {
    read_member();
  }
  if (backward.parts.empty()) {
    return forward;
  }
  Path inverse = path_around(PathKind::inverse, std::move(backward));
  if (forward.parts.empty()) {
    return inverse;
  }
  return {PathKind::alternative, {}, {std::move(forward), std::move(inverse)}};
}

Path read_path_primary(ParseState& state) {
  if (state.accept("!")) {
    return read_negated_set(state);
  }
  if (!state.at("(")) {
    return read_link(state);
  }
  state.open("(");
  Path path = read_path(state);
  state.close(")", "'/', '|' or ')'");
  return path;
}

Path read_path_step(ParseState& state) {
  const bool inverse = state.accept("^");
  Path path = read_path_primary(state);
  if (state.accept("?")) {
    path = path_around(PathKind::zero_or_one, std::move(path));
  } else if (state.accept("*")) {
    path = path_around(PathKind::zero_or_more, std::move(path));
  } else if (state.accept("+")) {
    path = path_around(PathKind::one_or_more, std::move(path));
  }
  return inverse ? path_around(PathKind::inverse, std::move(path)) : std::move(path);
}

Path read_path_chain(ParseState& state, PathKind kind, std::string_view separator,
                     Path (*read_part)(ParseState&)) {
  Path first = read_part(state);
  if (!state.at(separator)) {
    return first;
  }
  Path chain = path_around(kind, std::move(first));
  while (state.accept(separator)) {
    state.count_pattern();
    chain.parts.push_back(read_part(state));
  }
  return chain;
}

Path read_path_sequence(ParseState& state) {
  return read_path_chain(state, PathKind::sequence, "/", read_path_step);
}

}  // namespace

bool at_path(const ParseState& state) {
  return state.at_iri() || state.at("a") || state.at("^") || state.at("!") || state.at("(");
}

Path read_path(ParseState& state) {
  return read_path_chain(state, PathKind::alternative, "|", read_path_sequence);
}

}  // namespace bibgraph::sparql
