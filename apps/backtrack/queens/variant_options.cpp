#include "variant_options.hpp"

#include <backtrack/problems/input.hpp>

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

namespace backtrack::cli {
namespace {

QueensVariant::Symmetry readQueensSymmetry(const Request& request) {
  const auto name = request.value("symmetry");
  if (!name) return QueensVariant::Symmetry::none;
  if (name == "half-turn") return QueensVariant::Symmetry::halfTurn;
  if (name == "quarter-turn") return QueensVariant::Symmetry::quarterTurn;
  throw std::invalid_argument("--symmetry is half-turn or quarter-turn, not " + quote(*name));
}

}  // namespace

std::vector<Option> queensVariantOptions() {
  return {{"queens", "K", "Place K queens, instead of as many as the shorter side"},
          {"toroidal", "", "Let every move wrap around the edges"},
          {"superqueens", "", "Let the queens also move as knights"},
          {"symmetry", "TURN", "Take solutions that a half-turn or quarter-turn leaves unchanged"},
          {"dominate", "", "Occupy or attack every square, with the fewest queens or with K"},
          {"regions", "FILE", "One queen in each row, column and lettered region, none touching"}};
}

QueensVariant readQueensRules(const Request& request) {
  QueensVariant rules{.toroidal = request.has("toroidal"),
                      .superqueens = request.has("superqueens"),
                      .dominate = request.has("dominate"),
                      .symmetry = readQueensSymmetry(request)};
  if (const auto count = request.integer("queens", 0, maxQueensSize)) {
    rules.queens = static_cast<int>(*count);
  }
  const bool hasSize = !request.arguments.empty();
  if (hasSize) std::tie(rules.rows, rules.columns) = request.sides(0, maxQueensSize);
  if (const auto path = request.value("regions")) {
    const InputFile file = request.open(*path);
    LineReader lines(*file.stream, file.name, maxRegionFileBytes, maxRegionFileBytes);
    rules.regions = readQueensRegions(lines);
    const int size = rules.regions.size();
    if (hasSize && (rules.rows != size || rules.columns != size)) {
      lines.fail(fmt::format("the regions have size {}, but N is {}; leave N out", size,
                             request.joinedArguments()),
                 0);
    }
    rules.rows = rules.columns = size;
  }
  return rules;
}

}  // namespace backtrack::cli
