#include "minizinc.hpp"

#include <backtrack/cli/output.hpp>
#include <backtrack/problems/input.hpp>
#include <backtrack/problems/minizinc/outline.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace backtrack::cli {
namespace {

/// In the mode `dzn`, the FlatZinc shows all of the model's own variables.
std::vector<std::string> miniZincCommand(const MiniZincWords& flags, const MiniZincWords& words) {
  std::vector<std::string> command{"minizinc", "--solver", "backtrack", "--output-mode", "dzn"};
  command.insert(command.end(), flags.begin(), flags.end());
  command.insert(command.end(), words.begin(), words.end());
  return command;
}

}  // namespace

bool namesMiniZincModel(const Request& request) {
  return !request.arguments.empty() && request.arguments.front().ends_with(".mzn");
}

MiniZincWords wordsForMiniZinc(const Request& request) {
  for (const std::string& word : request.arguments) {
    const bool isFile = word.ends_with(".mzn") || word.ends_with(".dzn") || word.ends_with(".json");
    if (isFile && !word.starts_with('-')) request.open(word);
  }
  return request.arguments;
}

MiniZincWords withFixedSeed(MiniZincWords words) {
  words.insert(words.begin(), {"--random-seed", "1"});
  return words;
}

MiniZincWords withOutputItem(MiniZincWords words) {
  words.insert(words.begin(), "--output-output-item");
  return withFixedSeed(std::move(words));
}

std::string readWhole(const InputFile& file) {
  std::ostringstream text;
  text << file.stream->rdbuf();
  return text.str();
}

MiniZincCompiler::MiniZincCompiler() {
  std::random_device random;
  do {
    folder_ = std::filesystem::temp_directory_path() / fmt::format("backtrack-{:x}", random());
  } while (!std::filesystem::create_directory(folder_));
  std::filesystem::permissions(folder_, std::filesystem::perms::owner_all);
}

MiniZincCompiler::~MiniZincCompiler() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

MiniZincCompiler::Report MiniZincCompiler::compile(const MiniZincWords& words, bool speaks,
                                                   const std::function<bool()>& isDue) const {
  const MiniZincWords flags{"--compile", "--fzn", flatZincPath(), "--ozn", outputModelPath()};
  ChildProcess miniZinc(miniZincCommand(flags, words), speaks);
  Report report;
  while (miniZinc.receive(report.printed, isDue)) {
  }
  if (isDue && isDue()) return report;
  if (miniZinc.wait() == ChildProcess::notFound)
    throw std::invalid_argument("a .mzn file needs the program minizinc, which is not installed");
  if (speaks && !trim(report.printed).empty()) note(trim(report.printed));
  report.hasSucceeded = miniZinc.wait() == 0;
  return report;
}

OutputItem::OutputItem(const MiniZincWords& words)
    : miniZinc_(miniZincCommand({"--all-solutions", "--non-unique", "--fzn-flag",
                                 std::string("--relay=") + ChildProcess::inbox},
                                words),
                /*showsErrors=*/false) {}

/// A MiniZinc that ends by itself removes its temporary files. One that still compiles is killed.
OutputItem::~OutputItem() {
  if (isListening_) miniZinc_.wait();
}

std::optional<std::string> OutputItem::print(std::string_view assignments) {
  constexpr std::string_view separator = "----------\n";
  constexpr std::string_view label = "\n_output = ";
  const std::scoped_lock lock(mutex_);
  if (hasFailed_) return std::nullopt;
  miniZinc_.send(assignments);
  miniZinc_.send(separator);

  // The answer is a line of data for each variable, one for the item's text, and the separator.
  std::string answer = "\n";
  while (!answer.ends_with(separator) && miniZinc_.receive(answer)) {
  }
  const std::size_t start = answer.rfind(label);
  const std::size_t end = answer.rfind(";\n");
  hasFailed_ = !answer.ends_with(separator) || start == std::string::npos || end < start;
  if (hasFailed_) {
    note("Warning: MiniZinc failed to evaluate the output item, so the variables are printed.");
    return std::nullopt;
  }
  isListening_ = true;
  return minizinc::fromLiteral(answer.substr(start + label.size(), end - start - label.size()));
}

}  // namespace backtrack::cli
