// Exact cover with a list of options for each item. Memory grows with the size of the table, and a
// move touches only the options that share an item with it, so it suits large sparse tables.
//
//   backtrack::first(backtrack::SparseCover(table)).value;   // the indices of the options chosen
#pragma once

#include <backtrack/problems/exact_cover/table.hpp>
#include <backtrack/problems/tournament.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace backtrack {

/// A move is the index of an option.
class SparseCover {
 public:
  explicit SparseCover(std::shared_ptr<const CoverTable> table);

  std::vector<std::uint32_t> candidates() const;
  void apply(std::uint32_t option);
  void undo(std::uint32_t option);
  bool isComplete() const {
    return table_->primaryCount() == 0 || -urgency_.greatest() / perChoice >= covered;
  }

  std::string describe(std::uint32_t option) const { return table_->describe(option); }
  std::string view() const { return table_->draw(chosen_); }

 private:
  struct Holder {
    std::uint32_t option;
    std::uint32_t color;
  };
  using Holders = std::vector<std::vector<Holder>>;

  /// Added to the number of choices of an item that needs no more, so that it is never chosen.
  static constexpr std::int64_t covered = std::int64_t{1} << 31;

  /// An item's urgency is minus (its choices times this, plus its index), so the greatest is that
  /// of the first item with the fewest choices.
  static constexpr std::int64_t perChoice = std::int64_t{1} << 28;

  static std::shared_ptr<const Holders> listHolders(const CoverTable& table);
  std::vector<std::int64_t> rankItems() const;
  void addChoices(std::uint32_t item, std::int64_t more);
  void setLive(std::uint32_t option, bool live);

  std::shared_ptr<const CoverTable> table_;
  std::shared_ptr<const Holders> holders_;  // by item
  detail::Tournament urgency_;              // of each primary item
  std::vector<std::uint32_t> uses_;         // of each item, by the options chosen
  std::vector<std::uint8_t> isLive_;
  std::vector<std::uint32_t> ruledOut_;    // by all the moves, in order
  std::vector<std::size_t> ruledOutFrom_;  // where each move's part of that begins
  std::vector<std::uint32_t> chosen_;
};

}  // namespace backtrack
