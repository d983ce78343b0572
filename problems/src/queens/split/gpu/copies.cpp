#include "copies.hpp"

#include <algorithm>
#include <cstddef>

namespace backtrack::detail::split::gpu {
namespace {

std::vector<Record> recordsOf(const Stream& stream) {
  std::vector<Record> records(stream.groupStart.back());
  for (std::size_t index = 0; index < records.size(); ++index) {
    records[index] = Record{stream.groupOf(index)} << recordGroupShift;
    for (std::size_t pair = 0; pair < stream.pairs; ++pair) {
      records[index] |= Record{stream.entryInPair(index, pair)} << (8 * pair);
    }
  }
  return records;
}

/// Each group fills the slots of whole threads, and the threads fill whole strips.
SlotsView copyStrips(Arrays& arrays, const Quarter& quarter) {
  std::vector<Diagonals> slots;
  std::vector<std::uint16_t> groupOfThread;
  const auto fillUpTo = [&](std::size_t multiple, std::size_t group) {
    slots.resize(divideUp(slots.size(), multiple) * multiple, Avoiders::emptySlot);
    groupOfThread.resize(slots.size() / slotsPerThread, static_cast<std::uint16_t>(group));
  };
  for (std::size_t group = 0; group < quarter.groups(); ++group) {
    for (const Placement& placement : quarter.group(group)) slots.push_back(placement.diagonals);
    fillUpTo(slotsPerThread, group);
  }
  fillUpTo(slotsPerStrip, 0);
  return {.avoiders = arrays.add(Avoiders(quarter.shape.diagonals, slots)),
          .groupOf = arrays.add(groupOfThread),
          .groups = static_cast<std::uint32_t>(quarter.groups())};
}

SlotsView copyBlocks(Arrays& arrays, const Quarter& quarter) {
  const Blocks blocks(quarter);
  return {.avoiders = arrays.add(blocks.avoiders),
          .groupOf = arrays.add(blocks.groupOf),
          .common = arrays.add(blocks.common),
          .groups = static_cast<std::uint32_t>(quarter.groups())};
}

}  // namespace

AvoidersView Arrays::add(const Avoiders& avoiders) {
  return {.bits = add(avoiders.bits()), .words = static_cast<std::uint32_t>(avoiders.words())};
}

StreamCopy::StreamCopy(const Device& device, const Stream& stream)
    : arrays(device),
      view{.records = arrays.add(recordsOf(stream)),
           .groupStart = arrays.add(stream.groupStart),
           .avoiders = arrays.add(stream.avoiders),
           .diagonals = stream.shape.diagonals,
           .columns = std::max(stream.shape.columns, 1),  // an empty quarter has one entry too
           .pairs = static_cast<int>(stream.pairs)} {
  for (const Shape::Row& row : stream.shape.rows) {
    view.rows.at(view.rowCount++) = {.rising = static_cast<std::uint8_t>(row.rising),
                                     .falling = static_cast<std::uint8_t>(row.falling)};
  }
}

EvenQuarterCopy::EvenQuarterCopy(const Device& device, const Quarter& quarter, bool isSparse,
                                 const Term& term, const std::vector<std::uint32_t>& cellOfSets)
    : arrays(device),
      view(isSparse ? copyBlocks(arrays, quarter) : copyStrips(arrays, quarter)),
      cellOf(arrays.add(cellOfSets)) {
  for (const Parity parity : {even, odd}) {
    std::vector<std::uint8_t> ofSets;
    for (const RankedSet& set : term.columns(parity)) {
      ofSets.push_back(static_cast<std::uint8_t>(term.columnWeight(set)));
    }
    weights[parity] = arrays.add(ofSets);
  }
}

}  // namespace backtrack::detail::split::gpu
