#include "endpoint/sparql/plan/tables.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vocab/text.hpp"

namespace bibgraph::sparql::engine {

namespace {

struct SearchWord {
  std::string folded;
  store::WordMatch match;
  std::uint64_t count;
};

/// Rarest first.
std::vector<SearchWord> search_words(Context& context, std::string_view text) {
  constexpr std::size_t search_work = 256;
  std::vector<SearchWord> words;
  const std::vector<std::string_view> stretches = vocab::split(text, '*');
  for (const std::string_view& stretch : stretches) {
    std::string folded;
    vocab::append_folded(folded, stretch);
    const std::vector<std::string_view> parts = vocab::split(folded, ' ');
    for (const std::string_view& part : parts) {
      const bool before_star = &part == &parts.back() && &stretch != &stretches.back();
      const store::WordMatch match = before_star ? store::WordMatch::prefix : store::WordMatch::whole;
      context.budget.tick(search_work);
      if (!part.empty()) {
        words.push_back({std::string(part), match, context.store.words().count(part, match)});
      }
    }
  }
  std::sort(words.begin(), words.end(),
            [](const SearchWord& left, const SearchWord& right) { return left.count < right.count; });
  return words;
}

}  // namespace

std::shared_ptr<const Batch> values_table(Context& context, const InlineData& data) {
  auto table = std::make_shared<Batch>(context.budget);
  table->reset(data.rows.size());
  for (std::size_t column = 0; column < data.variables.size(); ++column) {
    Id* ids = table->add(data.variables[column]);
    context.budget.repeat(data.rows.size(), [&](std::size_t row) {
      const std::optional<vocab::OwnedTerm>& cell = data.rows[row][column];
      ids[row] = cell ? context.terms.canonical_id(cell->view()) : no_id;
    });
  }
  return table;
}

std::shared_ptr<const Batch> column_table(Context& context, Variable variable, std::span<const Id> ids) {
  auto table = std::make_shared<Batch>(context.budget);
  table->reset(ids.size());
  std::copy(ids.begin(), ids.end(), table->add(variable));
  return table;
}

bool is_word_search(const TriplePattern& triple) {
  return !triple.predicate.is_variable() && triple.predicate.term.value == matches_predicate;
}

std::shared_ptr<const Batch> word_search_table(Context& context, const TriplePattern& triple) {
  if (!triple.subject.is_variable() || triple.object.is_variable() ||
      triple.object.term.kind != vocab::TermKind::literal) {
    throw io::UsageError(
        "bibgraph:matches needs a variable before it and the words after it, as in "
        "?title bibgraph:matches \"ground water\"");
  }
  std::optional<std::vector<Id>> literals;
  for (const SearchWord& word : search_words(context, triple.object.term.value)) {
    context.budget.tick(word.count);
    context.budget.charge(word.count * sizeof(Id));
    std::vector<Id> found = context.store.words().find(word.folded, word.match);
    context.budget.release(word.count * sizeof(Id));
    if (literals) {
      std::vector<Id> both;
      std::set_intersection(literals->begin(), literals->end(), found.begin(), found.end(),
                            std::back_inserter(both));
      found = std::move(both);
    }
    literals = std::move(found);
    if (literals->empty()) {
      break;
    }
  }
  return column_table(context, triple.subject.variable,
                      literals ? std::span<const Id>(*literals) : std::span<const Id>());
}

}  // namespace bibgraph::sparql::engine
