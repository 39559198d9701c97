#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "endpoint/http/data/lists.hpp"

namespace bibgraph::http {

struct Hits {
  std::vector<std::string> items;
  std::uint64_t total = 0;
  bool is_partial = false;  ///< The words are so common that only the best matches were looked at.
};

/// Finds what has all the words that a person typed. A word may end in *.
class Search {
 public:
  Search(const Inquiry& inquiry, const Shape& shape, std::string_view typed);

  /// The works with that ISBN or ISSN; else those with the words in one title, the shortest title first; else
  /// those that have each word in a title, a name or a subject.
  [[nodiscard]] Hits works(Window window) const;
  /// Those with the most works first.
  [[nodiscard]] std::vector<Tally> headings(Tie tie, Window window) const;
  [[nodiscard]] std::uint64_t count_headings(Tie tie) const;
  /// For data that is not a catalogue: whatever has such a label.
  [[nodiscard]] Hits resources(Window window) const;

 private:
  [[nodiscard]] Sparql matching(const Sparql& variable) const;
  [[nodiscard]] Sparql matching_headings(Tie tie) const;
  [[nodiscard]] Hits by_title(Window window) const;
  [[nodiscard]] Sparql by_identifier() const;
  [[nodiscard]] Sparql by_word_anywhere() const;
  [[nodiscard]] Hits best_works(const Sparql& pattern, Template rank, Window window) const;

  const Inquiry& inquiry_;
  const Shape& shape_;
  std::vector<std::string> words_;
};

}  // namespace bibgraph::http
