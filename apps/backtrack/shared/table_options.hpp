// The options that settle what a file leaves open. A reader's refusal names the one to give.
#pragma once

#include <backtrack/cli/command.hpp>
#include <backtrack/cli/request.hpp>
#include <backtrack/problems/tables/choices.hpp>

#include <optional>
#include <string_view>

namespace backtrack::cli {

Option inputFormatOption(std::string_view names);
Option columnsOption(std::string_view example);
Option decimalMarkOption();
Option headerOption();
Option letterCaseOption();

/// From those of the options that the command has.
tables::Choices readChoices(const Request& request);

/// For an option that takes one of two words: whether it is the first. None if it is not given.
std::optional<bool> isFirstWord(const Request& request, std::string_view option,
                                std::string_view first, std::string_view second);

}  // namespace backtrack::cli
