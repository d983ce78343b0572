#include "layout.hpp"

#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <numeric>
#include <utility>

namespace backtrack::detail::split {
namespace {

/// Transposes a 64 x 64 bit matrix by swapping the off-diagonal corners of ever smaller squares.
template <int Half = 32>
void transpose(std::array<std::uint64_t, 64>& matrix) {
  constexpr std::uint64_t lowHalves = ~std::uint64_t{0} / ((std::uint64_t{1} << Half) + 1);
  for (int square = 0; square < 64; square += 2 * Half) {
    for (int row = square; row < square + Half; ++row) {
      const std::uint64_t difference = ((matrix[row] >> Half) ^ matrix[row + Half]) & lowHalves;
      matrix[row] ^= difference << Half;
      matrix[row + Half] ^= difference;
    }
  }
  if constexpr (Half > 1) transpose<Half / 2>(matrix);
}

std::vector<Diagonals> diagonalsOf(const Quarter& quarter) {
  std::vector<Diagonals> result(quarter.placements.size());
  std::ranges::transform(quarter.placements, result.begin(), &Placement::diagonals);
  return result;
}

/// Some of a quarter's placements, as one bit each.
struct Pool {
  /// Those that also use this diagonal.
  Pool narrowed(const Avoiders& avoiders, int diagonal) const {
    Pool result{.members = members, .size = 0, .common = common | (Diagonals{1} << diagonal)};
    const std::uint64_t* avoiding = avoiders.of(diagonal);
    std::size_t count = 0;
    for (std::size_t word = 0; word < members.size(); ++word) {
      result.members[word] &= ~avoiding[word];
      count += std::popcount(result.members[word]);
    }
    result.size = count;
    return result;
  }

  /// Calls `visit(index)` for the first `limit` members.
  void visitFirst(std::size_t limit, const auto& visit) const {
    for (std::size_t word = 0; word < members.size(); ++word) {
      for (const int bit : SetBits(members[word])) {
        if (limit-- == 0) return;
        visit(64 * word + bit);
      }
    }
  }

  std::vector<std::uint64_t> members;
  std::size_t size = 0;
  Diagonals common = 0;
};

/// The diagonal that most of the pool uses, apart from the common ones, judging by a sample.
int busiestDiagonal(const Pool& pool, const Quarter& quarter) {
  constexpr std::size_t sampleSize = 1024;
  std::vector<Diagonals> sample;
  sample.reserve(sampleSize);
  pool.visitFirst(sampleSize, [&](std::size_t index) {
    sample.push_back(quarter.placements[index].diagonals & ~pool.common);
  });
  const Avoiders avoiders(quarter.shape.diagonals, sample);
  std::vector<int> avoiding(quarter.shape.diagonals);
  for (int diagonal = 0; diagonal < quarter.shape.diagonals; ++diagonal) {
    for (const std::uint64_t word : std::span(avoiders.of(diagonal), avoiders.words())) {
      avoiding[diagonal] += std::popcount(word);
    }
  }
  return static_cast<int>(std::ranges::min_element(avoiding) - avoiding.begin());
}

/// Greedily adds common diagonals. One more lets about 40% of a stream skip the block, which is
/// worth leaving up to a third of its slots empty.
Pool nextBlock(Pool pool, const Quarter& quarter, const Avoiders& avoiders) {
  constexpr std::size_t fewest = 2 * Blocks::slotsPerBlock / 3;
  while (pool.size > fewest) {
    Pool narrower = pool.narrowed(avoiders, busiestDiagonal(pool, quarter));
    if (narrower.size < fewest || narrower.common == pool.common) break;
    pool = std::move(narrower);
  }
  return pool;
}

}  // namespace

Avoiders::Avoiders(int diagonals, std::span<const Diagonals> slots)
    : diagonals_(diagonals),
      words_(divideUp<std::size_t>(slots.size(), 64)),
      bits_((diagonals + 1) * words_) {
  std::array<std::uint64_t, 64> matrix{};
  for (std::size_t word = 0; word < words_; ++word) {
    const auto rest = slots.subspan(64 * word);
    const std::size_t count = std::min(rest.size(), matrix.size());
    std::fill(std::copy_n(rest.begin(), count, matrix.begin()), matrix.end(), emptySlot);
    transpose(matrix);
    for (int diagonal = 0; diagonal <= diagonals; ++diagonal) {
      bits_[diagonal * words_ + word] = ~matrix[diagonal];
    }
  }
}

Avoiders::Avoiders(const Quarter& quarter)
    : Avoiders(quarter.shape.diagonals, diagonalsOf(quarter)) {}

Stream::Stream(const Quarter& quarter, bool withAvoiders)
    : shape(quarter.shape),
      pairs(std::max<std::size_t>(1, (shape.rows.size() + 1) / 2)),
      groupStart(quarter.groupStart),
      records(quarter.placements.size() * (pairs + 1)),
      avoiders(withAvoiders ? Avoiders(quarter) : Avoiders()) {
  const std::size_t columns = shape.columns;
  auto code = records.begin();
  for (const Placement& placement : quarter.placements) {
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      const std::size_t entry =
          (pair * columns + placement.column(2 * pair + 1)) * columns + placement.column(2 * pair);
      *code++ = static_cast<Code>(8 * entry);
    }
    *code++ = placement.group;
  }
}

std::size_t Stream::bytes() const {
  return sizeof(Stream) + groupStart.size() * sizeof(std::uint32_t) +
         records.size() * sizeof(Code) + avoiders.bytes();
}

Lanes::Lanes(const Quarter& quarter, std::size_t vectorBytes)
    : width(divideUp(quarter.groups(), vectorBytes) * vectorBytes),
      groupOf(quarter.groups()),
      laneOf(quarter.groups()),
      firstLayer{0} {
  // Rows of counts that are an even number of cache lines long would crowd a few sets of the cache.
  if (width % 32 == 0) width += 16;

  // Groups of like size share a strip, which leaves few slots empty.
  std::iota(groupOf.begin(), groupOf.end(), 0);
  std::ranges::sort(groupOf, std::greater{},
                    [&quarter](std::uint32_t group) { return quarter.group(group).size(); });

  const std::size_t slotsPerLayer = 8 * vectorBytes;
  std::vector<Diagonals> slots;
  std::size_t stripStart = 0;
  for (std::uint32_t lane = 0; lane < groupOf.size(); ++lane) {
    laneOf[groupOf[lane]] = lane;
    const std::span<const Placement> group = quarter.group(groupOf[lane]);
    if (lane % vectorBytes == 0) {
      stripStart = slots.size();
      const std::size_t layers = divideUp<std::size_t>(group.size(), 8);
      slots.resize(stripStart + layers * slotsPerLayer, Avoiders::emptySlot);
      firstLayer.push_back(static_cast<std::uint32_t>(firstLayer.back() + layers));
    }
    const std::size_t laneStart = stripStart + 8 * (lane % vectorBytes);
    for (std::size_t member = 0; member < group.size(); ++member) {
      slots[laneStart + member / 8 * slotsPerLayer + member % 8] = group[member].diagonals;
    }
  }
  avoiders = Avoiders(quarter.shape.diagonals, slots);
}

Blocks::Blocks(const Quarter& quarter) {
  const Avoiders all(quarter);
  Pool unplaced{.members = {all.occupied(), all.occupied() + all.words()},
                .size = quarter.placements.size()};
  std::vector<Diagonals> slots;
  while (unplaced.size > 0) {
    const Pool block = nextBlock(unplaced, quarter, all);
    common.push_back(block.common);
    block.visitFirst(slotsPerBlock, [&](std::size_t index) {
      slots.push_back(quarter.placements[index].diagonals);
      groupOf.push_back(quarter.placements[index].group);
      unplaced.members[index / 64] ^= std::uint64_t{1} << (index % 64);
      --unplaced.size;
    });
    slots.resize(common.size() * slotsPerBlock, Avoiders::emptySlot);
    groupOf.resize(slots.size());
  }
  avoiders = Avoiders(quarter.shape.diagonals, slots);
}

}  // namespace backtrack::detail::split
