#include <backtrack/problems/sudoku/steps.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <utility>

namespace backtrack {
namespace {

using StepKind = SudokuSteps::Step::Kind;

/// Its row, its column and its box.
std::array<int, 3> unitsOf(const SudokuPuzzle& puzzle, int cell) {
  const auto [row, column] = puzzle.positionOf(cell);
  return {row, puzzle.size() + column, 2 * puzzle.size() + puzzle.boxOf(cell)};
}

std::string shortCellName(const SudokuPuzzle& puzzle, int cell) {
  const auto [row, column] = puzzle.positionOf(cell);
  return 'r' + std::to_string(row + 1) + 'c' + std::to_string(column + 1);
}

}  // namespace

SudokuSteps::SudokuSteps(SudokuPuzzle puzzle) : puzzle_(std::move(puzzle)), guesser_(puzzle_) {
  const std::size_t cells = puzzle_.cells.size();
  nodes_.push_back({SudokuCells(cells), std::vector(cells, (2U << puzzle_.size()) - 2)});
  for (int cell = 0; cell < std::ssize(puzzle_.cells); ++cell) {
    if (puzzle_.cells[cell] != 0) write({cell, puzzle_.cells[cell]});
  }
}

void SudokuSteps::write(SudokuEntry entry) {
  Node& node = nodes_.back();
  node.filled[entry.cell] = static_cast<std::uint8_t>(entry.value);
  node.marks[entry.cell] = 0;
  for (const int unit : unitsOf(puzzle_, entry.cell)) {
    for (const int cell : placesOf(entry.value, unit)) node.marks[cell] ^= 1U << entry.value;
  }
}

std::vector<int> SudokuSteps::placesOf(int value, int unit) const {
  std::vector<int> cells;
  for (int place = 0; place < puzzle_.size(); ++place) {
    const int cell = puzzle_.cellOf(unit, place);
    if ((nodes_.back().marks[cell] >> value & 1) != 0) cells.push_back(cell);
  }
  return cells;
}

std::optional<std::string> SudokuSteps::contradiction() const {
  const Node& node = nodes_.back();
  if (nodes_.size() == 1 && puzzle_.findClash()) return puzzle_.findClash();
  for (int unit = 0; unit < 3 * puzzle_.size(); ++unit) {
    std::uint32_t present = 1;
    for (int place = 0; place < puzzle_.size(); ++place) {
      const int cell = puzzle_.cellOf(unit, place);
      if (node.filled[cell] == 0 && node.marks[cell] == 0)
        return shortCellName(puzzle_, cell) + " has no value left";
      present |= node.marks[cell] | 1U << node.filled[cell];
    }
    if (const int missing = std::countr_one(present); missing <= puzzle_.size())
      return puzzle_.unitName(unit) + " has no place for " + puzzle_.spell(missing);
  }
  return std::nullopt;
}

auto SudokuSteps::findSingle() const -> std::optional<Step> {
  const std::vector<std::uint32_t>& marks = nodes_.back().marks;
  for (int cell = 0; cell < std::ssize(marks); ++cell) {
    if (std::has_single_bit(marks[cell]))
      return Step{StepKind::onlyValue, {cell, std::countr_zero(marks[cell])}};
  }
  for (int unit = 0; unit < 3 * puzzle_.size(); ++unit) {
    for (int value = 1; value <= puzzle_.size(); ++value) {
      const std::vector<int> places = placesOf(value, unit);
      if (places.size() == 1) return Step{StepKind::onlyPlace, {places.front(), value}, unit};
    }
  }
  return std::nullopt;
}

auto SudokuSteps::findLocked() const -> std::optional<Step> {
  for (int unit = 0; unit < 3 * puzzle_.size(); ++unit) {
    for (int value = 1; value <= puzzle_.size(); ++value) {
      const std::vector<int> places = placesOf(value, unit);
      if (places.empty()) continue;
      for (const int other : unitsOf(puzzle_, places.front())) {
        const std::vector<int> wider = placesOf(value, other);
        if (wider.size() > places.size() && std::ranges::includes(wider, places))
          return Step{StepKind::locked, {places.front(), value}, unit, other};
      }
    }
  }
  return std::nullopt;
}

std::vector<SudokuSteps::Step> SudokuSteps::candidates() const {
  if (contradiction()) return {};
  if (const auto step = findSingle()) return {*step};
  if (const auto step = findLocked()) return {*step};
  std::vector<Step> guesses;
  for (const SudokuEntry guess : guesser_.candidates()) guesses.push_back({StepKind::guess, guess});
  return guesses;
}

void SudokuSteps::apply(const Step& step) {
  nodes_.push_back(nodes_.back());
  nodes_.back().step = step;
  if (step.kind == StepKind::guess) guesser_.apply(step.entry);
  if (step.kind != StepKind::locked) return write(step.entry);
  for (const int cell : placesOf(step.entry.value, step.otherUnit)) {
    if (std::ranges::count(unitsOf(puzzle_, cell), step.unit) == 0)
      nodes_.back().marks[cell] ^= 1U << step.entry.value;
  }
}

void SudokuSteps::undo(const Step& step) {
  if (step.kind == StepKind::guess) guesser_.undo(step.entry);
  nodes_.pop_back();
}

bool SudokuSteps::isComplete() const {
  return guesser_.isComplete() && std::ranges::count(nodes_.back().filled, 0) == 0;
}

std::string SudokuSteps::describe(const Step& step) const {
  const std::string name = moveFacts(step).name;
  if (step.kind == StepKind::onlyValue) return name + ", the cell's only value";
  if (step.kind == StepKind::onlyPlace)
    return name + ", its only place in " + puzzle_.unitName(step.unit);
  if (step.kind == StepKind::guess) return name + ", a guess";
  return name + ": all its places there lie in " + puzzle_.unitName(step.otherUnit);
}

MoveFacts SudokuSteps::moveFacts(const Step& step) const {
  const std::string value = puzzle_.spell(step.entry.value);
  if (step.kind == StepKind::locked) return {value + " in " + puzzle_.unitName(step.unit)};
  return {shortCellName(puzzle_, step.entry.cell) + " = " + value,
          puzzle_.positionOf(step.entry.cell)};
}

NodeFacts SudokuSteps::nodeFacts() const {
  NodeFacts facts{.failure = contradiction().value_or("")};
  if (nodes_.size() == 1) return facts;
  const auto& [kind, entry, unit, otherUnit] = nodes_.back().step;
  const std::string value = puzzle_.spell(entry.value);
  NodeFacts::Step loss{kind == StepKind::locked
                           ? puzzle_.unitName(unit) + " needs the " + value + " of " +
                                 puzzle_.unitName(otherUnit)
                           : shortCellName(puzzle_, entry.cell) + " has the " + value};
  for (int cell = 0; cell < std::ssize(puzzle_.cells); ++cell) {
    if (cell == entry.cell || nodes_.back().marks[cell] == nodes_[nodes_.size() - 2].marks[cell])
      continue;
    loss.loss += (loss.cells.empty() ? value + " leaves " : ", ") + shortCellName(puzzle_, cell);
    loss.cells.push_back(puzzle_.positionOf(cell));
  }
  if (!loss.cells.empty()) facts.steps.push_back(std::move(loss));
  return facts;
}

Grid SudokuSteps::view() const {
  const Node& node = nodes_.back();
  Grid grid = puzzle_.draw(node.filled);
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
    if (node.filled[cell] == 0) grid.cells[cell] = puzzle_.drawCandidates(node.marks[cell]);
    if (grid.cells[cell].mark == Mark::placed) grid.cells[cell].mark = Mark::deduced;
  }
  for (std::size_t depth = 1; depth < nodes_.size(); ++depth) {
    const Step& step = nodes_[depth].step;
    if (step.kind == StepKind::guess) grid.cells[step.entry.cell].mark = Mark::placed;
  }
  return grid;
}

}  // namespace backtrack
