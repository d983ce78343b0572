// What the program says about itself, all made from its commands and the table of options.
#pragma once

#include <backtrack/cli/command.hpp>

#include <string>
#include <vector>

namespace backtrack::cli {

/// `invocation` is what the user types before the arguments, such as "backtrack queens".
std::string commandHelp(const std::string& invocation, const Command& command, bool explainsAll);
std::string toolHelp(const About& program, const Tool& tool);
std::string programHelp(const About& program, const std::vector<Command>& commands,
                        const std::vector<Tool>& tools);
std::string manualPage(const About& program, const std::vector<Command>& commands,
                       const std::vector<Tool>& tools);
std::string bashCompletion(const About& program, const std::vector<Command>& commands,
                           const std::vector<Tool>& tools);

}  // namespace backtrack::cli
