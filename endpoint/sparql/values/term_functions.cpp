#include <fmt/format.h>

#include <array>

#include "endpoint/sparql/values/functions.hpp"
#include "endpoint/sparql/values/workspace.hpp"
#include "vocab/hash.hpp"
#include "vocab/iri.hpp"
#include "vocab/language_tag.hpp"
#include "vocab/name.hpp"
#include "vocab/text.hpp"

namespace bibgraph::sparql {
namespace {

Value call_same_term(const Call& call) {
  const vocab::Term left = call.workspace.term_of(call[0]);
  const vocab::Term right = call.workspace.term_of(call[1]);
  return Value::boolean(left.kind == right.kind && left.value == right.value &&
                        left.datatype == right.datatype &&
                        vocab::equals_ignoring_case(left.language, right.language));
}

template <ValueType Type>
Value call_has_type(const Call& call) {
  return Value::boolean(call[0].type() == Type);
}

Value call_is_literal(const Call& call) {
  return Value::boolean(call[0].is_literal());
}

Value call_is_numeric(const Call& call) {
  return Value::boolean(call[0].is_number());
}

Value call_str(const Call& call) {
  if (call[0].type() == ValueType::blank) {
    return {};
  }
  return Value::string(call[0].is_computed() ? call.workspace.term_of(call[0]).value : call[0].text());
}

Value call_lang(const Call& call) {
  return call[0].is_literal() ? Value::string(call[0].language()) : Value();
}

Value call_datatype(const Call& call) {
  return call[0].is_literal() ? Value::iri(call[0].datatype()) : Value();
}

Value call_iri(const Call& call) {
  if (call[0].type() != ValueType::string) {
    return call[0].type() == ValueType::iri ? call[0] : Value();
  }
  std::string_view iri = call[0].text();
  const std::string& base = call.workspace.environment().base;
  if (!vocab::has_scheme(iri) && !base.empty()) {
    iri = call.workspace.keep(vocab::resolve_iri(base, iri));
  }
  return vocab::is_valid_iri(iri) ? Value::iri(iri) : Value();
}

Value call_bnode(const Call& call) {
  if (!call.arguments.empty() && call[0].type() != ValueType::string) {
    return {};
  }
  const std::string label =
      call.arguments.empty()
          ? fmt::format("q-{}", ++call.workspace.environment().blank_nodes)
          : fmt::format("q-{}-{:x}", call.solution.number(), vocab::hash_text(call[0].text()));
  return Value::of(vocab::Term::blank(call.workspace.keep(label)));
}

Value call_strdt(const Call& call) {
  const bool valid = call[0].type() == ValueType::string && call[1].type() == ValueType::iri &&
                     call[1].text() != vocab::names::rdf<"langString">.iri();
  return valid ? Value::typed(call[0].text(), call[1].text()) : Value();
}

Value call_strlang(const Call& call) {
  const bool valid = call[0].type() == ValueType::string && call[1].type() == ValueType::string &&
                     vocab::is_valid_language_tag(call[1].text());
  return valid ? Value::string(call[0].text(), call.workspace.keep(vocab::ascii_lower(call[1].text())))
               : Value();
}

/// Version 4, variant 1.
Value call_struuid(const Call& call) {
  const std::uint64_t high = call.workspace.random();
  const std::uint64_t low = call.workspace.random();
  return Value::string(call.workspace.keep(fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}", high >> 32U,
                                                       (high >> 16U) & 0xffffU, high & 0xfffU,
                                                       (low >> 50U) | 0x8000U, low & 0xffffffffffffU)));
}

Value call_uuid(const Call& call) {
  return Value::iri(call.workspace.join({"urn:uuid:", call_struuid(call).text()}));
}

}  // namespace

std::span<const Function> term_functions() {
  static constexpr std::array functions = {
      Function{"IF", 3, 3, nullptr},
      Function{"COALESCE", 0, Function::any_number, nullptr},
      Function{"SAMETERM", 2, 2, call_same_term},
      Function{"ISIRI", 1, 1, call_has_type<ValueType::iri>},
      Function{"ISURI", 1, 1, call_has_type<ValueType::iri>},
      Function{"ISBLANK", 1, 1, call_has_type<ValueType::blank>},
      Function{"ISLITERAL", 1, 1, call_is_literal},
      Function{"ISNUMERIC", 1, 1, call_is_numeric},
      Function{"STR", 1, 1, call_str},
      Function{"LANG", 1, 1, call_lang},
      Function{"DATATYPE", 1, 1, call_datatype},
      Function{"IRI", 1, 1, call_iri},
      Function{"URI", 1, 1, call_iri},
      Function{"BNODE", 0, 1, call_bnode},
      Function{"STRDT", 2, 2, call_strdt},
      Function{"STRLANG", 2, 2, call_strlang},
      Function{"UUID", 0, 0, call_uuid},
      Function{"STRUUID", 0, 0, call_struuid},
  };
  return functions;
}

}  // namespace bibgraph::sparql
