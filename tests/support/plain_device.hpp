// Stands in for a GPU, so that the host's half of that count is tested on every machine.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "queens/split/gpu/device.hpp"

namespace backtrack::detail::split::gpu {

class PlainDevice final : public Device {
 public:
  std::shared_ptr<const void> copy(std::span<const std::byte> bytes) const override {
    const auto owner = std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end());
    return {owner, owner->data()};
  }

  std::uint64_t sum(const TermView& term) const override {
    std::vector<std::uint64_t> major(term.major.cells());
    std::vector<std::uint64_t> minor(term.minors.front().cells());
    addPartners(term.major, term.isSparse ? 1 : slotsPerThread, major);
    for (const JoinView& join : term.minors) addPartners(join, slotsPerThread, minor);

    const ColumnsView& columns = term.columns;
    std::uint64_t total = 0;
    for (std::size_t sets = 0; sets < std::size_t{columns.sets[even]} * columns.sets[odd]; ++sets) {
      const std::uint64_t weight = std::min(columns.weights[even][sets / columns.sets[odd]],
                                            columns.weights[odd][sets % columns.sets[odd]]);
      total += weight * major.at(columns.majorCellOf[sets]) * minor.at(columns.minorCellOf[sets]);
    }
    return total;
  }

 private:
  static std::uint64_t partnersInWord(const JoinView& join, Record record, std::size_t word) {
    const StreamView& stream = join.stream;
    const auto avoiders = [&](int diagonal) {
      return join.slots.avoiders.bits[diagonal * join.slots.avoiders.words + word];
    };
    std::uint64_t partners = avoiders(stream.diagonals);
    for (int row = 0; row < stream.rowCount; ++row) {
      const int entry = static_cast<std::uint8_t>(record >> (8 * (row / 2)));
      const int column = row % 2 == 0 ? entry % stream.columns : entry / stream.columns;
      for (const int first : {stream.rows[row].rising, stream.rows[row].falling}) {
        partners &= avoiders(droppedDiagonal(first + column, join.drop, stream.diagonals));
      }
    }
    return partners;
  }

  static void addPartners(const JoinView& join, std::size_t slotsPerGroupOf,
                          std::vector<std::uint64_t>& cells) {
    for (const Record record : std::span(join.stream.records, join.streamPlacements)) {
      const std::size_t row = (record >> recordGroupShift) * join.slots.groups;
      for (std::size_t word = 0; word < join.slots.avoiders.words; ++word) {
        for (std::uint64_t rest = partnersInWord(join, record, word); rest != 0; rest &= rest - 1) {
          const std::size_t slot = 64 * word + std::countr_zero(rest);
          ++cells.at(row + join.slots.groupOf[slot / slotsPerGroupOf]);
        }
      }
    }
  }
};

}  // namespace backtrack::detail::split::gpu
