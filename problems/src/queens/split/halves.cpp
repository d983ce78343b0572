#include "halves.hpp"

#include <backtrack/set_bits.hpp>

#include <algorithm>
#include <numeric>

namespace backtrack::detail::split {

Halves::Side::Side(const Term& term, Color color, Lists& lists)
    : join(lists.join(term, color, JoinKind::spelled)),
      inCell(term.columns(even).size() * term.columns(odd).size()) {
  lists.kernel().listPartners(*join.evenQuarter->blocks, join.feed(), halves);
  const std::size_t oddSets = term.columns(odd).size();
  cellOf.reserve(halves.size());
  for (const auto [inBlocks, inStream] : halves) {
    const std::size_t ofEvenRows = join.evenQuarter->placements[inBlocks].group;
    const std::size_t ofOddRows = join.oddQuarter->stream.groupOf(inStream);
    const std::size_t cell =
        color == dark ? ofEvenRows * oddSets + ofOddRows : ofOddRows * oddSets + ofEvenRows;
    cellOf.push_back(static_cast<std::uint32_t>(cell));
    ++inCell[cell];
  }
}

std::uint64_t Halves::Side::columnsOf(Parity rows, std::size_t placement) const {
  return rows == even ? join.evenQuarter->placements[placement].columns
                      : join.oddQuarter->stream.columnsOf(placement);
}

Halves::Halves(const Term& term, Lists& lists)
    : term_(term), sides_{Side(term, dark, lists), Side(term, light, lists)} {
  const std::uint64_t rowWeight = term.rowWeight();
  for (const RankedSet& evenSet : term.columns(even)) {
    const unsigned evenWeight = term.columnWeight(evenSet);
    for (const RankedSet& oddSet : term.columns(odd)) {
      weights_.push_back(rowWeight * std::min(evenWeight, term.columnWeight(oddSet)));
    }
  }
}

void Halves::visitQueens(Color color, Parity rows, std::size_t placement, const auto& visit) const {
  std::uint64_t columns = sides_[color].columnsOf(rows, placement);
  for (const int index : SetBits(term_.rows(color, rows))) {
    visit(Square{2 * index + rows, 2 * static_cast<int>(columns % 16) + columnParity(color, rows)});
    columns /= 16;
  }
}

std::vector<std::uint64_t> Halves::heat() const {
  const std::size_t n = term_.balance->n;
  std::vector<std::uint64_t> heat(n * n);
  for (const Color color : {dark, light}) {
    // There are far fewer placements than halves, so the solutions are first summed for those.
    const Side& side = sides_[color];
    const Side& other = sides_[color == dark ? light : dark];
    std::array<std::vector<std::uint64_t>, 2> solutionsWith;
    solutionsWith[even].resize(side.join.evenQuarter->placements.size());
    solutionsWith[odd].resize(side.join.oddQuarter->stream.groupStart[side.join.feed().groups]);
    for (std::size_t half = 0; half < side.halves.size(); ++half) {
      const std::uint32_t cell = side.cellOf[half];
      const std::uint64_t solutions = weights_[cell] * other.inCell[cell];
      solutionsWith[even][side.halves[half].inBlocks] += solutions;
      solutionsWith[odd][side.halves[half].inStream] += solutions;
    }
    for (const Parity rows : {even, odd}) {
      for (std::size_t placement = 0; placement < solutionsWith[rows].size(); ++placement) {
        const std::uint64_t solutions = solutionsWith[rows][placement];
        if (solutions == 0) continue;
        visitQueens(color, rows, placement,
                    [&](Square queen) { heat[queen.row * n + queen.column] += solutions; });
      }
    }
  }
  return heat;
}

std::vector<backtrack::Placement> Halves::solutionsAt(
    std::span<const std::uint64_t> positions) const {
  // A counting sort of the light halves by cell.
  const Side& lights = sides_[light];
  std::vector<std::uint32_t> cellStart(lights.inCell.size());
  std::partial_sum(lights.inCell.begin(), lights.inCell.end(), cellStart.begin());
  std::vector<Partners> lightsByCell(lights.halves.size());
  for (std::size_t half = 0; half < lights.halves.size(); ++half) {
    lightsByCell[--cellStart[lights.cellOf[half]]] = lights.halves[half];
  }

  std::vector<backtrack::Placement> solutions;
  const auto place = [&](Color color, Partners half) {
    const auto put = [&](Square queen) { solutions.back()[queen.row] = queen.column; };
    visitQueens(color, even, half.inBlocks, put);
    visitQueens(color, odd, half.inStream, put);
  };
  const Side& darks = sides_[dark];
  std::uint64_t end = 0;
  for (std::size_t half = 0; half < darks.halves.size(); ++half) {
    const std::uint32_t cell = darks.cellOf[half];
    end += weights_[cell] * lights.inCell[cell];
    for (; !positions.empty() && positions.front() < end; positions = positions.subspan(1)) {
      solutions.emplace_back(term_.balance->n);
      place(dark, darks.halves[half]);
      place(light, lightsByCell[cellStart[cell] + positions.front() % lights.inCell[cell]]);
    }
  }
  return solutions;
}

}  // namespace backtrack::detail::split
