#include "part_search.hpp"

#include <backtrack/constraints/search/why.hpp>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace backtrack::cli {
namespace {

/// Parts that are switched off still slow each search. Compiling them away pays once they are this
/// many.
constexpr std::size_t manyIdleParts = 200;

FlatZinc readFlatZincText(const std::string& text, const std::string& name) {
  std::istringstream stream(text);
  LineReader lines(stream, name);
  return readFlatZinc(lines);
}

FirstSolution decideWithinBounds(csp::Model model, const FlatZinc& file, csp::Solution& last,
                                 Options limits, const runtime::Deadline& deadline) {
  limits.timeLimit = deadline.timeLeft();
  FirstSolution found = csp::explaining::decide(std::move(model), last, limits);
  const bool seemsUnsolvable = !found.value && found.status == Status::exhausted;
  if (seemsUnsolvable && mayHideSolutions(file)) found.status = Status::valueLimit;
  return found;
}

}  // namespace

FirstSolution PartSearch::operator()(const csp::Subset& subset, const Options& limits) {
  const runtime::Deadline deadline(limits);
  FirstSolution found = searchBySwitches(subset, limits, deadline);
  if (found.status == Status::valueLimit) found = searchAfresh(subset, limits, deadline);
  if (!found.value && found.status == Status::exhausted) shrinkCoreTo(subset);
  return found;
}

/// It also ends with `Status::valueLimit` if switches cannot make this subset.
FirstSolution PartSearch::searchBySwitches(const csp::Subset& subset, const Options& limits,
                                           const runtime::Deadline& deadline) {
  if (!canSwitch_ || !hasCallsOfCore(subset)) return {.status = Status::valueLimit};
  if (!switched_) switched_ = compileCore();
  canSwitch_ = switched_.has_value();
  if (!switched_) return {.status = Status::valueLimit};

  csp::Model model = switched_->file.model;
  for (std::size_t place = 0; place < switched_->members.size(); ++place) {
    const bool isOn = std::ranges::binary_search(subset, switched_->members[place]);
    const csp::Operand position = switched_->switches[place];
    if (position.isVariable()) {
      model.give(position.variable(), isOn ? 1 : 0);
    } else if (isOn && position.constant() == 0) {
      return {.status = Status::exhausted};  // the compiler has seen that the part cannot hold
    }
  }
  return decideWithinBounds(std::move(model), switched_->file, switched_->last, limits, deadline);
}

FirstSolution PartSearch::searchAfresh(const csp::Subset& subset, const Options& limits,
                                       const runtime::Deadline& deadline) const try {
  const std::optional<std::string> text = model_.flatten(subset, {});
  if (!text) return {.status = deadline.reached().value_or(Status::valueLimit)};
  const FlatZinc file = readFlatZincText(*text, name_);
  csp::Solution none;
  return decideWithinBounds(file.model, file, none, limits, deadline);
} catch (const std::invalid_argument&) {
  // What is refused only once constraints are left out has lost the bounds that they gave it.
  if (subset.size() == model_.parts.size()) throw;
  return {.status = Status::valueLimit};
}

bool PartSearch::hasCallsOfCore(const csp::Subset& subset) const {
  const auto isCall = [&](std::size_t member) { return !model_.parts[member].takesSwitch; };
  return std::ranges::count_if(subset, isCall) == std::ranges::count_if(core_, isCall);
}

/// Returns nothing if MiniZinc cannot put some part under a condition, or we cannot read that.
std::optional<PartSearch::Switched> PartSearch::compileCore() const try {
  csp::Subset members;
  std::ranges::copy_if(core_, std::back_inserter(members),
                       [&](std::size_t member) { return model_.parts[member].takesSwitch; });
  const std::optional<std::string> text = model_.flatten(core_, members);
  if (!text) return std::nullopt;
  FlatZinc file = readFlatZincText(*text, name_);
  const auto output = std::ranges::find(file.outputs, nameOfSwitches, &FlatZincOutput::name);
  if (output == file.outputs.end()) return std::nullopt;
  csp::Operands switches = output->values;
  return Switched{std::move(file), std::move(members), std::move(switches)};
} catch (const std::invalid_argument&) {
  return std::nullopt;
}

void PartSearch::shrinkCoreTo(const csp::Subset& subset) {
  const auto takesSwitch = [&](std::size_t member) { return model_.parts[member].takesSwitch; };
  const auto active = static_cast<std::size_t>(std::ranges::count_if(subset, takesSwitch));
  const bool isMostlyIdle =
      switched_ && switched_->members.size() > std::max(2 * active, active + manyIdleParts);
  if (isMostlyIdle || !hasCallsOfCore(subset)) switched_.reset();
  core_ = subset;
  canSwitch_ = active > 0;
}

}  // namespace backtrack::cli
