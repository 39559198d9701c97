#include <fmt/core.h>
#include <algorithm>
#include <limits>
#include <utility>

#include "endpoint/sparql/operators/operators.hpp"

namespace bibgraph::sparql::engine {

namespace {

/// Reads a pattern's rows of an index, in one of three ways:
///
///   rows     all of them
///   runs     one for each value of the leading variable, if the demand allows: with a count of its rows,
///   they
///            answer `SELECT ?class (COUNT(*) AS ?n) { ?thing a ?class } GROUP BY ?class` in a few searches
///   ordered  from the end that a sort prefers, and only until the sort has enough
class ScanOperator final : public Operator {
 public:
  ScanOperator(Context& context, IdPattern pattern)
      : Operator(context, nullptr),
        pattern_(std::move(pattern)),
        no_input_(budget()),
        output_(budget()),
        rows_(budget()),
        ids_(budget()),
        weights_(budget()) {}

 private:
  void prepare(Demand& /*of_input*/) override {
    const VariableSet own = pattern_.all_variables();
    const std::vector<Variable> wanted = (own & demand().variables).list();
    const bool may_collapse = (!demand().duplicates || demand().weight != no_variable) &&
                              wanted.size() <= 1 && wanted.size() < own.list().size();
    const Cutoff* cutoff = demand().cutoff;
    const std::vector<Variable> preferred = (own & demand().sorted_by).list();
    Variable sorted_by = preferred.empty() ? no_variable : preferred[0];
    if (cutoff != nullptr && own.contains(cutoff->variable)) {
      sorted_by = cutoff->variable;
    } else if (may_collapse && !wanted.empty()) {
      sorted_by = wanted[0];
    }
    reader_ = TripleReader::for_scan(context(), pattern_, sorted_by);
    ranges_.assign(reader_->ranges().rbegin(), reader_->ranges().rend());
    if (cutoff != nullptr && cutoff->variable == reader_->leading_variable()) {
      order_by(*cutoff);
    } else if (may_collapse && reader_->is_exact()) {
      collapses_ = wanted.empty() || wanted[0] == reader_->leading_variable();
    }
  }

  /// Typed literals do not sort by id, so they are all read, and first.
  void order_by(const Cutoff& cutoff) {
    cutoff_ = &cutoff;
    std::vector<RowRange> typed;
    for (RowRange& range : ranges_) {
      const Id first_typed = context().terms.dictionary().typed().begin;
      const std::uint64_t split =
          reader_->cursor().lower_bound(range, reader_->leading_column(), first_typed);
      typed.push_back({split, std::exchange(range.end, split)});
    }
    if (cutoff.descending) {
      std::reverse(ranges_.begin(), ranges_.end());
    }
    ranges_.insert(ranges_.end(), typed.begin(), typed.end());
  }

  Batch* produce() override {
    while (!ranges_.empty() && ranges_.back().empty()) {
      ranges_.pop_back();
    }
    if (ranges_.empty() || is_past_cutoff(ranges_.back())) {
      return nullptr;
    }
    if (!collapses_) {
      read_rows(ranges_.back());
    } else if (demand().variables.contains(reader_->leading_variable())) {
      read_runs(ranges_.back());
    } else {
      read_count(ranges_.back());
    }
    return &output_;
  }

  bool is_past_cutoff(RowRange range) {
    if (cutoff_ == nullptr || cutoff_->last == no_id) {
      return false;
    }
    const Id id =
        reader_->cursor().at(cutoff_->descending ? range.end - 1 : range.begin, reader_->leading_column());
    return context().terms.sorts_by_id(id) && (cutoff_->descending ? id < cutoff_->last : id > cutoff_->last);
  }

  void read_rows(RowRange& range) {
    const std::uint64_t count = std::min<std::uint64_t>(range.size(), sizes_.next());
    RowRange taken = range;
    if (cutoff_ != nullptr && cutoff_->descending) {
      range.end -= count;
      taken.begin = range.end;
    } else {
      range.begin += count;
      taken.end = range.begin;
    }
    rows_.resize(count, 0);
    reader_->read(no_input_, rows_, {&taken, 1}, demand().variables, output_);
  }

  void read_count(RowRange& range) {
    const std::uint64_t count = std::min(range.size(), max_weight);
    range.begin += count;
    output_.reset(1);
    if (demand().weight != no_variable) {
      *output_.add(demand().weight) = static_cast<Id>(count);
    }
  }

  /// Decodes a few rows at a time, and searches for the end of the last run among them.
  void read_runs(RowRange& range) {
    constexpr std::uint64_t chunk_size = 128;
    const unsigned column = reader_->leading_column();
    const std::size_t capacity = sizes_.next();
    Id* ids = ids_.resize(capacity);
    Id* weights = weights_.resize(capacity);
    std::size_t count = 0;
    while (!range.empty() && count + chunk_size <= capacity) {
      const std::size_t size = std::min(range.size(), chunk_size);
      const Id* chunk = ids + count;
      reader_->cursor().read({range.begin, range.begin + size}, column, ids + count);
      range.begin += size;
      Id weight = 1;
      for (std::size_t index = 1; index < size; ++index) {
        const Id id = chunk[index];
        const bool ends_run = id != ids[count];
        weights[count] = weight;
        count += ends_run ? 1 : 0;
        weight = ends_run ? 1 : weight + 1;
        ids[count] = id;
      }
      const std::uint64_t run_end = reader_->cursor().lower_bound(range, column, ids[count] + 1);
      const std::uint64_t rest = std::min(run_end - range.begin, max_weight - weight);
      weights[count++] = weight + static_cast<Id>(rest);
      range.begin += rest;
    }
    output_.reset(count);
    std::copy_n(ids, count, output_.add(reader_->leading_variable()));
    if (demand().weight != no_variable) {
      std::copy_n(weights, count, output_.add(demand().weight));
    }
  }

  [[nodiscard]] std::string describe() const override {
    const char* manner = cutoff_ != nullptr ? ", until the sort has enough" : "";
    return fmt::format("scan {} ({}{})", pattern_.text(context()), reader_->index_name(),
                       collapses_ ? ", a row for each run" : manner);
  }

  static constexpr std::uint64_t max_weight = std::numeric_limits<Id>::max();

  IdPattern pattern_;
  std::optional<TripleReader> reader_;
  std::vector<RowRange> ranges_;  ///< What is left to read, the last first.
  bool collapses_ = false;
  const Cutoff* cutoff_ = nullptr;
  BatchSizes sizes_;
  Batch no_input_;
  Batch output_;
  Buffer<RowNumber> rows_;
  Buffer<Id> ids_;
  Buffer<Id> weights_;
};

}  // namespace

OperatorPtr make_scan(Context& context, IdPattern pattern) {
  return std::make_unique<ScanOperator>(context, std::move(pattern));
}

}  // namespace bibgraph::sparql::engine
