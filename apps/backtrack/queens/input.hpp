// What the `queens` command is asked about: a board, its rules, and whether symmetric solutions
// are one.
#pragma once

#include "variant_options.hpp"

#include <backtrack/cli/command.hpp>
#include <backtrack/constraints/textbook/heuristics.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <optional>
#include <string>
#include <vector>

namespace backtrack::cli {

struct QueensInput {
  QueensBoard board;
  bool unique = false;
  csp::Heuristics heuristics{};

  /// The whole puzzle, if its rules are not the usual ones. `board` then says too little.
  std::optional<QueensVariant> variant{};

  std::optional<std::string> obstacle{};  ///< why there is no solution, if that needs no search

  /// For --unique, it blocks the squares that no least board of a class uses.
  QueensBoard boardToSearch() const {
    QueensBoard toSearch = board;
    if (unique) toSearch.blockMirrorImages();
    return toSearch;
  }
};

std::vector<Option> queensOptions();
QueensInput readQueensInput(const Request& request);
std::string identifyQueensInput(const QueensInput& input);

}  // namespace backtrack::cli
