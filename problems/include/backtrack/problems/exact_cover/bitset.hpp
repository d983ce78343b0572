// Exact cover with a bit for each option that is still live. One AND rules out 64 options and one
// popcount counts them, which wins where many options share each item, as in packing puzzles.
//
//   backtrack::first(backtrack::BitsetCover(table)).value;   // the indices of the options chosen
#pragma once

#include <backtrack/problems/exact_cover/table.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace backtrack {

/// A move is the index of an option.
class BitsetCover {
 public:
  /// The bits take items times options of memory.
  static constexpr std::size_t maxMaskBytes = std::size_t{64} << 20;

  /// Whether the table is within that limit, and dense enough for this to beat SparseCover.
  static bool suits(const CoverTable& table);

  /// Throws std::invalid_argument past the limit.
  explicit BitsetCover(std::shared_ptr<const CoverTable> table);

  std::vector<std::uint32_t> candidates() const;
  void apply(std::uint32_t option);
  void undo(std::uint32_t option);
  bool isComplete() const { return openCount_ == 0; }

  std::string describe(std::uint32_t option) const { return table_->describe(option); }
  std::string view() const { return table_->draw(chosen_); }

 private:
  struct Masks;

  /// 64 options, of which at least one is live. Deep in the tree few such words are left.
  struct LiveWord {
    std::uint64_t bits;
    std::size_t index;
  };

  std::span<const LiveWord> live() const;
  std::size_t scarcestItem() const;

  std::shared_ptr<const CoverTable> table_;
  std::shared_ptr<const Masks> masks_;
  std::vector<LiveWord> words_;        // those of each node on the path, one node after another
  std::vector<std::size_t> wordEnds_;  // 0, and then where each node's words end
  std::vector<std::uint64_t> open_;    // a bit for each primary item that is not yet covered
  std::size_t openCount_;
  std::vector<std::uint32_t> chosen_;
};

}  // namespace backtrack
