#include "layout.hpp"

#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <optional>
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

/// The layers of each strip, for groups of these sizes in descending order. A group has one lane,
/// and takes spare ones of the last strip for what that cannot hold. Layers are taken away while
/// those last.
std::vector<std::size_t> layersOfStrips(std::span<const std::size_t> sizes,
                                        std::size_t vectorBytes) {
  std::vector<std::size_t> layers;
  for (std::size_t lane = 0; lane < sizes.size(); lane += vectorBytes) {
    layers.push_back(std::max<std::size_t>(divideUp<std::size_t>(sizes[lane], 8), 1));
  }
  const auto lanesWithoutLayerOf = [&](std::size_t shortened) {
    const auto slotsOf = [&](std::size_t strip) {
      return 8 * (layers[strip] - (strip == shortened ? 1 : 0));
    };
    std::size_t lanes = sizes.size();
    for (std::size_t strip = 0; strip < layers.size(); ++strip) {
      for (std::size_t lane = strip * vectorBytes;
           lane < std::min((strip + 1) * vectorBytes, sizes.size()) && sizes[lane] > slotsOf(strip);
           ++lane) {
        lanes += divideUp(sizes[lane] - slotsOf(strip), slotsOf(layers.size() - 1));
      }
    }
    return lanes;
  };
  while (true) {
    std::size_t fewestLanes = layers.size() * vectorBytes + 1;
    std::optional<std::size_t> cheapest;
    for (std::size_t strip = 0; strip < layers.size(); ++strip) {
      const std::size_t lanes = layers[strip] > 1 ? lanesWithoutLayerOf(strip) : fewestLanes;
      if (lanes >= fewestLanes) continue;
      fewestLanes = lanes;
      cheapest = strip;
    }
    if (!cheapest) return layers;
    --layers[*cheapest];
  }
}

struct Candidate {
  Diagonals diagonals;
  std::uint32_t index;  // in the quarter
};

/// The diagonal that most of the pool uses, apart from the common ones, judging by a sample.
Diagonals busiestDiagonal(std::span<const Candidate> pool, Diagonals common) {
  constexpr std::size_t sampleSize = 256;
  std::array<int, 64> users{};
  const std::size_t step = divideUp(pool.size(), sampleSize);
  for (std::size_t at = 0; at < pool.size(); at += step) {
    for (const int diagonal : SetBits(pool[at].diagonals & ~common)) ++users[diagonal];
  }
  const auto busiest = std::ranges::max_element(users);
  return *busiest == 0 ? 0 : Diagonals{1} << (busiest - users.begin());
}

/// Unlike std::partition, this gives the same order with every standard library, and seldom
/// mispredicts a branch.
std::size_t moveUsersToFront(std::span<Candidate> pool, Diagonals diagonal) {
  std::size_t users = 0;
  for (std::size_t first = 0; first < pool.size(); first += 64) {
    std::uint64_t isUser = 0;
    for (std::size_t at = std::min(first + 64, pool.size()); at > first; --at) {
      isUser = 2 * isUser + ((pool[at - 1].diagonals & diagonal) != 0 ? 1 : 0);
    }
    for (const int offset : SetBits(isUser)) std::swap(pool[users++], pool[first + offset]);
  }
  return users;
}

/// Cuts blocks off the front of a pool that has some diagonals in common, and returns how many
/// placements they took. One more common diagonal lets about 40% of a stream skip a block, which is
/// worth leaving up to a third of its slots empty.
std::size_t cutBlocks(std::span<Candidate> pool, Diagonals common, const auto& addBlock) {
  constexpr std::size_t fewest = 2 * Blocks::slotsPerBlock / 3;
  // Once a quarter of a narrowed pool is gone, the rest finds better company in the wider one.
  const std::size_t enough = common == 0 ? pool.size() : pool.size() / 4;
  std::size_t taken = 0;
  while (taken < enough) {
    const std::span<Candidate> rest = pool.subspan(taken);
    const Diagonals busiest = busiestDiagonal(rest, common);
    const std::size_t users = moveUsersToFront(rest, busiest);
    if (users >= fewest) {
      taken += cutBlocks(rest.first(users), common | busiest, addBlock);
    } else if (taken == 0 || common == 0) {
      const std::span<Candidate> block = rest.first(std::min(rest.size(), Blocks::slotsPerBlock));
      addBlock(block, common);
      taken += block.size();
    } else {
      break;
    }
  }
  return taken;
}

}  // namespace

Avoiders::Avoiders(int diagonals, std::span<const Diagonals> slots)
    : diagonals_(diagonals),
      words_(divideUp<std::size_t>(slots.size(), 64)),
      bits_((diagonals + 1) * words_ + spareWords) {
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

std::uint64_t Stream::columnsOf(std::size_t index) const {
  const auto columns = static_cast<unsigned>(shape.columns);
  std::uint64_t result = 0;
  for (std::size_t pair = 0; 2 * pair < shape.rows.size(); ++pair) {
    const unsigned entry = entryInPair(index, pair);
    result |= std::uint64_t{entry / columns * 16 + entry % columns} << (8 * pair);
  }
  return result;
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

  std::vector<std::size_t> sizes(groupOf.size());
  std::ranges::transform(groupOf, sizes.begin(),
                         [&quarter](std::uint32_t group) { return quarter.group(group).size(); });
  for (const std::size_t layers : layersOfStrips(sizes, vectorBytes)) {
    firstLayer.push_back(static_cast<std::uint32_t>(firstLayer.back() + layers));
  }

  const std::size_t slotsPerLayer = 8 * vectorBytes;
  std::vector<Diagonals> slots(firstLayer.back() * slotsPerLayer, Avoiders::emptySlot);
  // Returns the placements that the lane has no room for.
  const auto fill = [&](std::size_t lane, std::span<const Placement> placements) {
    const std::size_t strip = lane / vectorBytes;
    const std::size_t start = firstLayer[strip] * slotsPerLayer + 8 * byteOf(lane, vectorBytes);
    const std::size_t room = std::size_t{8} * (firstLayer[strip + 1] - firstLayer[strip]);
    const std::size_t taken = std::min(placements.size(), room);
    for (std::size_t at = 0; at < taken; ++at)
      slots[start + at / 8 * slotsPerLayer + at % 8] = placements[at].diagonals;
    return placements.subspan(taken);
  };
  for (std::uint32_t lane = 0; lane < groupOf.size(); ++lane) {
    laneOf[groupOf[lane]] = lane;
    std::span<const Placement> rest = fill(lane, quarter.group(groupOf[lane]));
    while (!rest.empty()) {
      rest = fill(groupOf.size() + ownerOfSpare.size(), rest);
      ownerOfSpare.push_back(lane);
    }
  }
  avoiders = Avoiders(quarter.shape.diagonals, slots);
}

Blocks::Blocks(const Quarter& quarter) {
  std::vector<Candidate> pool(quarter.placements.size());
  for (std::uint32_t index = 0; index < pool.size(); ++index) {
    pool[index] = {quarter.placements[index].diagonals, index};
  }
  std::vector<Diagonals> slots;
  cutBlocks(pool, 0, [&](std::span<const Candidate> block, Diagonals ofAll) {
    common.push_back(ofAll);
    for (const auto [diagonals, index] : block) {
      slots.push_back(diagonals);
      groupOf.push_back(quarter.placements[index].group);
      placementOf.push_back(index);
    }
    slots.resize(common.size() * slotsPerBlock, Avoiders::emptySlot);
    groupOf.resize(slots.size());
    placementOf.resize(slots.size());
  });
  avoiders = Avoiders(quarter.shape.diagonals, slots);
}

}  // namespace backtrack::detail::split
