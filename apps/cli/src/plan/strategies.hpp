// Which of a command's strategies serves a request, from what each of them declares.
#pragma once

#include <backtrack/cli/command.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace backtrack::cli {

std::vector<std::string> strategyNames(const Command& command);

/// The index of a strategy's latest revision, or of the given one, which may also follow the name
/// as in "split@1". Throws if there is none.
std::size_t findStrategy(const Command& command, const std::string& name,
                         std::optional<int> revision = {});

/// From what the strategy declares, and from what its method turns out to be.
Objection objectionTo(const Command& command, const Instance& instance, std::size_t strategy,
                      const Request& request);
Objection objectionTo(const StrategyInfo& info, const Method& method, const Request& request);

/// The one that the user names, or else the first preferred one that can serve, or else the last.
std::size_t chooseStrategy(const Command& command, const Instance& instance,
                           const Request& request);

}  // namespace backtrack::cli
