#include "endpoint/sparql/plan/path_patterns.hpp"

#include <utility>

namespace bibgraph::sparql::engine {

namespace {

Slot new_slot(Context& context) {
  return {context.new_variable(), {}};
}

vocab::OwnedTerm iri_term(const std::string& iri) {
  return vocab::OwnedTerm(vocab::Term::iri(iri));
}

Pattern group_of(Pattern part) {
  Pattern group;
  group.parts.push_back(std::move(part));
  return group;
}

Pattern triple_group(const Slot& subject, const Slot& predicate, const Slot& object) {
  return group_of({.kind = PatternKind::basic, .triples = {{subject, predicate, object}}});
}

Pattern negated_group(Context& context, const Slot& subject, const Path& path, const Slot& object) {
  const Slot predicate = new_slot(context);
  Expression member{.kind = ExpressionKind::in};
  member.arguments.push_back({.kind = ExpressionKind::variable, .variable = predicate.variable});
  for (const Path& link : path.parts) {
    member.arguments.push_back({.term = iri_term(link.iri)});
  }
  Pattern group = triple_group(subject, predicate, object);
  group.filters.push_back({.kind = ExpressionKind::logical_not, .arguments = {std::move(member)}});
  return group;
}

}  // namespace

bool is_closure(const Path& path) {
  return path.kind == PathKind::zero_or_one || path.kind == PathKind::zero_or_more ||
         path.kind == PathKind::one_or_more;
}

Pattern path_as_group(Context& context, const Slot& subject, const Path& path, const Slot& object) {
  Pattern pattern;
  switch (path.kind) {
    case PathKind::link:
      return triple_group(subject, {no_variable, iri_term(path.iri)}, object);
    case PathKind::negated:
      return negated_group(context, subject, path, object);
    case PathKind::inverse:
      return path_as_group(context, object, path.parts[0], subject);
    case PathKind::sequence: {
      Slot from = subject;
      for (const Path& part : path.parts) {
        const Slot to = &part == &path.parts.back() ? object : new_slot(context);
        pattern.parts.push_back(path_as_group(context, from, part, to));
        from = to;
      }
      return pattern;
    }
    case PathKind::alternative:
      pattern.kind = PatternKind::alternatives;
      for (const Path& part : path.parts) {
        pattern.parts.push_back(path_as_group(context, subject, part, object));
      }
      return group_of(std::move(pattern));
    default:
      return group_of({.kind = PatternKind::basic, .paths = {{subject, path, object}}});
  }
}

Pattern nodes_as_group(Context& context, Variable variable) {
  const Slot node{variable, {}};
  Pattern either{.kind = PatternKind::alternatives};
  either.parts.push_back(triple_group(node, new_slot(context), new_slot(context)));
  either.parts.push_back(triple_group(new_slot(context), new_slot(context), node));
  return group_of(std::move(either));
}

}  // namespace bibgraph::sparql::engine
