// What the `queens` command is asked about: a board, and whether symmetric solutions are one.
#pragma once

#include <backtrack/cli/command.hpp>
#include <backtrack/constraints/heuristics.hpp>
#include <backtrack/problems/queens/board.hpp>

#include <string>
#include <vector>

namespace backtrack::cli {

inline constexpr int maxQueensSize = 1'000'000'000;

struct QueensInput {
  QueensBoard board;
  bool unique = false;
  csp::Heuristics heuristics{};
};

std::vector<Option> queensOptions();
QueensInput readQueensInput(const Request& request);
std::string identifyQueensInput(const QueensInput& input);

}  // namespace backtrack::cli
