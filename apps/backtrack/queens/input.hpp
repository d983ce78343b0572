// What the `queens` command is asked about: a puzzle, and whether symmetric solutions
// are one.
#pragma once

#include "variant_options.hpp"

#include <backtrack/cli/command.hpp>
#include <backtrack/constraints/textbook/heuristics.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::cli {

/// Up to this size a whole search takes moments, so its steps are shown even where they could be
/// spared.
inline constexpr int largestQuickSearch = 12;

struct QueensInput {
  QueensBoard board;
  bool unique = false;
  csp::Heuristics heuristics{};

  std::optional<std::string> obstacle{};  ///< why there is no solution, if that needs no search

  bool isRefuted() const {
    return obstacle && std::max(board.variant().rows, board.variant().columns) > largestQuickSearch;
  }

  /// For --unique under the usual rules, it blocks the squares that no least board of a class uses.
  QueensBoard boardToSearch() const {
    QueensBoard toSearch = board;
    if (unique && board.hasUsualRules()) toSearch.blockMirrorImages();
    return toSearch;
  }
};

std::vector<Option> queensOptions();
QueensInput readQueensInput(const Request& request);
std::string identifyQueensInput(const QueensInput& input);

}  // namespace backtrack::cli
