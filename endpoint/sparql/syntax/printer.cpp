#include "endpoint/sparql/syntax/printer.hpp"

#include <fmt/format.h>

#include <span>

#include "endpoint/sparql/syntax/keywords.hpp"
#include "vocab/iri.hpp"
#include "vocab/name.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

std::string short_iri(std::string_view iri) {
  const vocab::Name name(iri);
  return name.prefix() != nullptr ? fmt::format("{}:{}", name.prefix()->name, name.local())
                                  : fmt::format("<{}>", iri);
}

std::string variable_text(Variable variable, const Query& query) {
  return "?" + query.variables[variable].name;
}

std::string path_list(const std::vector<Path>& parts, char separator) {
  std::string text = "(";
  for (const Path& part : parts) {
    if (text.size() > 1) {
      text += separator;
    }
    text += to_text(part);
  }
  return text + ")";
}

std::string path_operand(const Path& path) {
  const Path& part = path.parts[0];
  const bool is_unary = part.kind >= PathKind::inverse && part.kind <= PathKind::one_or_more;
  return is_unary ? "(" + to_text(part) + ")" : to_text(part);
}

std::string expression_list(std::span<const Expression> parts, std::string_view separator,
                            const Query& query) {
  std::string text = "(";
  for (const Expression& part : parts) {
    if (text.size() > 1) {
      text += separator;
    }
    text += to_text(part, query);
  }
  return text + ")";
}

std::string arithmetic_text(const Expression& expression, const Query& query) {
  std::string text = "(" + to_text(expression.arguments[0], query);
  for (std::size_t index = 0; index < expression.name.size(); ++index) {
    text += fmt::format(" {} {}", expression.name[index], to_text(expression.arguments[index + 1], query));
  }
  return text + ")";
}

}  // namespace

std::string to_text(const vocab::Term& term) {
  if (term.kind == vocab::TermKind::iri) {
    return short_iri(term.value);
  }
  if (term.datatype == vocab::names::xsd<"integer">.iri() && vocab::all_digits(term.value)) {
    return std::string(term.value);
  }
  std::string text;
  vocab::append_ntriples(text, {term.kind, term.value, {}, term.language});
  return term.datatype.empty() ? text : text + "^^" + short_iri(term.datatype);
}

std::string to_text(const Path& path) {
  switch (path.kind) {
    case PathKind::link:
      return short_iri(path.iri);
    case PathKind::negated:
      return "!" + path_list(path.parts, '|');
    case PathKind::inverse:
      return "^" + path_operand(path);
    case PathKind::zero_or_one:
      return path_operand(path) + "?";
    case PathKind::zero_or_more:
      return path_operand(path) + "*";
    case PathKind::one_or_more:
      return path_operand(path) + "+";
    default:
      return path_list(path.parts, path.kind == PathKind::sequence ? '/' : '|');
  }
}

std::string to_text(const Slot& slot, const Query& query) {
  return slot.is_variable() ? variable_text(slot.variable, query) : to_text(slot.term.view());
}

std::string to_text(const Expression& expression, const Query& query) {
  const std::span<const Expression> arguments = expression.arguments;
  for (const ComparisonSymbol& symbol : comparison_symbols) {
    if (symbol.kind == expression.kind) {
      return expression_list(arguments, fmt::format(" {} ", symbol.spelling), query);
    }
  }
  switch (expression.kind) {
    case ExpressionKind::constant:
      return to_text(expression.term.view());
    case ExpressionKind::variable:
      return variable_text(expression.variable, query);
    case ExpressionKind::bound:
      return fmt::format("BOUND({})", variable_text(expression.variable, query));
    case ExpressionKind::exists:
      return "EXISTS {...}";
    case ExpressionKind::logical_or:
      return expression_list(arguments, " || ", query);
    case ExpressionKind::logical_and:
      return expression_list(arguments, " && ", query);
    case ExpressionKind::logical_not:
      return "!" + to_text(arguments[0], query);
    case ExpressionKind::unary_plus:
      return "+" + to_text(arguments[0], query);
    case ExpressionKind::unary_minus:
      return "-" + to_text(arguments[0], query);
    case ExpressionKind::in:
      return fmt::format("({} IN {})", to_text(arguments[0], query),
                         expression_list(arguments.subspan(1), ", ", query));
    case ExpressionKind::arithmetic:
      return arithmetic_text(expression, query);
    default:
      return (vocab::has_scheme(expression.name) ? short_iri(expression.name) : expression.name) +
             expression_list(arguments, ", ", query);
  }
}

std::string to_text(const Aggregate& aggregate, const Query& query) {
  return fmt::format("{}({}{})", aggregate_keywords[static_cast<std::size_t>(aggregate.kind)].spelling,
                     aggregate.distinct ? "DISTINCT " : "",
                     aggregate.argument ? to_text(*aggregate.argument, query) : "*");
}

}  // namespace bibgraph::sparql
