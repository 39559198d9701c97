#include "endpoint/http/data/search.hpp"

#include <algorithm>

#include "vocab/text.hpp"

namespace bibgraph::http {
namespace {

constexpr std::size_t max_search_words = 32;
constexpr std::size_t max_words_anywhere = 6;
constexpr std::size_t min_identifier_size = 8;
/// Words that are in more texts than this are looked for only in the shortest of them.
constexpr std::uint64_t max_texts_followed = 12'000;
constexpr std::uint64_t shortest_texts_followed = 4000;

bool has_letter_or_digit(std::string_view word) {
  std::string folded;
  vocab::append_folded(folded, word);
  return !vocab::trim(folded).empty();
}

}  // namespace

Search::Search(const Inquiry& inquiry, const Shape& shape, std::string_view typed)
    : inquiry_(inquiry), shape_(shape) {
  std::string text;
  vocab::append_nfc(text, typed);
  std::replace_if(
      text.begin(), text.end(), [](char c) { return vocab::is_space(c) || c == '"'; }, ' ');
  for (const std::string_view word : vocab::split(text, ' ')) {
    if (has_letter_or_digit(word) && words_.size() < max_search_words) {
      words_.emplace_back(word);
    }
  }
}

Hits Search::works(Window window) const {
  if (words_.empty()) {
    return {};
  }
  Hits hits = best_works(by_identifier(), "0", window);
  if (hits.total == 0) {
    hits = by_title(window);
  }
  if (hits.total == 0) {
    hits = best_works(by_word_anywhere(), "0", window);
  }
  return hits;
}

std::vector<Tally> Search::headings(Tie tie, Window window) const {
  return words_.empty() ? std::vector<Tally>() : tally_headings(inquiry_, matching_headings(tie), window);
}

std::uint64_t Search::count_headings(Tie tie) const {
  return words_.empty() ? 0
                        : inquiry_.count("DISTINCT ?heading",
                                         Sparql("$1 FILTER(isIRI(?heading))", {matching_headings(tie)}));
}

Hits Search::resources(Window window) const {
  if (words_.empty()) {
    return {};
  }
  const Sparql pattern(
      "$1 VALUES ?label { rdfs:label schema:name } ?work ?label ?text . FILTER(isIRI(?work))",
      {matching(Sparql("?text"))});
  return best_works(pattern, "STRLEN(STR(?text))", window);
}

Sparql Search::matching(const Sparql& variable) const {
  std::string words;
  for (const std::string& word : words_) {
    words.append(words.empty() ? "" : " ").append(word);
  }
  return inquiry_.snapshot().matching(variable, words);
}

Sparql Search::matching_headings(Tie tie) const {
  const Sparql heading("?heading");
  const Sparql text("?text");
  return Sparql("$1 $2 $3", {matching(text), shape_.label(heading, text), shape_.tie(tie, heading)});
}

Hits Search::by_title(Window window) const {
  const Sparql text("?text");
  if (inquiry_.snapshot().is_local() && inquiry_.count("*", matching(text)) > max_texts_followed) {
    const Sparql shortest(
        "{ SELECT ?text { $1 } ORDER BY STRLEN(?text) ?text LIMIT $2 } { $3 }",
        {matching(text), Sparql::number(shortest_texts_followed), shape_.any_title(text, {})});
    Hits hits = best_works(shortest, "STRLEN(STR(?text))", window);
    hits.is_partial = true;
    if (hits.total > 0) {
      return hits;
    }
  }
  return best_works(shape_.any_title(text, matching(text)), "STRLEN(STR(?text))", window);
}

Sparql Search::by_identifier() const {
  std::string compact = words_.front();
  std::erase(compact, '-');
  if (words_.size() > 1 || compact.size() < min_identifier_size ||
      !vocab::all_digits(compact.substr(0, compact.size() - 1))) {
    return {};
  }
  compact.back() = vocab::to_upper(compact.back());
  Sparql spellings;
  spellings.add_alternative(shape_.identifier(Sparql::text(words_.front())));
  spellings.add_alternative(shape_.identifier(Sparql::text(compact)));
  return spellings;
}

Sparql Search::by_word_anywhere() const {
  Sparql all_words;
  if (words_.size() > max_words_anywhere) {
    return all_words;
  }
  const Sparql heading("?heading");
  const Sparql text("?text");
  for (const std::string& word : words_) {
    const Sparql condition = inquiry_.snapshot().matching(text, word);
    Sparql places;
    places.add_alternative(shape_.any_title(text, condition));
    for (const Tie tie : {Tie::contributor, Tie::subject}) {
      places.add_alternative(
          Sparql("$1 $2 $3", {condition, shape_.label(heading, text), shape_.tie(tie, heading)}));
    }
    all_words += Sparql("{ SELECT DISTINCT ?work { $1 } }", {places});
  }
  return all_words;
}

Hits Search::best_works(const Sparql& pattern, Template rank, Window window) const {
  if (pattern.empty()) {
    return {};
  }
  const Sparql query("SELECT ?work (MIN($2) AS ?rank) { $1 } GROUP BY ?work ORDER BY ?rank ?work",
                     {pattern, Sparql(rank)});
  if (!inquiry_.snapshot().is_local()) {
    return {inquiry_.select_iris(Sparql("$1 $2", {query, window.slice()})),
            inquiry_.count("DISTINCT ?work", pattern)};
  }
  // Reading on to the end costs less than matching again in order to count.
  Hits hits;
  for (const std::unique_ptr<Answer> rows = inquiry_.answer(query); rows->next_row(); ++hits.total) {
    const std::optional<vocab::Term>& work = rows->row().front();
    const bool is_in_window = hits.total >= window.offset() && hits.total < window.offset() + window.size;
    if (is_in_window && work && work->kind == vocab::TermKind::iri) {
      hits.items.emplace_back(work->value);
    }
  }
  return hits;
}

}  // namespace bibgraph::http
