// The JSON form of a search's parts, for checkpoints and for messages between processes. These
// names are part of the checkpoint format.
#pragma once

#include "text/digits.hpp"
#include "text/json.hpp"

#include <backtrack/cli/checkpoint.hpp>
#include <backtrack/values/statistics.hpp>
#include <backtrack/values/task.hpp>

#include <array>
#include <optional>
#include <utility>

namespace backtrack {

namespace cli {

/// An absent value is an absent key.
template <class T>
void putOptional(nlohmann::json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

template <class T>
std::optional<T> getOptional(const nlohmann::json& object, const char* key) {
  return object.contains(key) ? std::optional(object.at(key).get<T>()) : std::nullopt;
}

inline constexpr std::array<std::pair<const char*, std::optional<std::uint64_t> Round::*>, 5>
    optionalPartsOfRound{{{"betterThan", &Round::betterThan},
                          {"seed", &Round::seed},
                          {"discrepancies", &Round::discrepancies},
                          {"threshold", &Round::threshold},
                          {"budget", &Round::budget}}};

}  // namespace cli

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shard, index, count)

// NOLINTBEGIN(readability-identifier-naming): the JSON library looks for these names

/// A level is [next, end], or [next] if it runs to the last candidate.
inline void to_json(nlohmann::json& json, const Task& task) {
  json = nlohmann::json::array();
  for (const auto [next, end] : task.levels) {
    json.push_back(end == Task::noEnd ? Path{next} : Path{next, end});
  }
}

inline void from_json(const nlohmann::json& json, Task& task) {
  task = {};
  for (const nlohmann::json& level : json) {
    task.levels.push_back(
        {level.at(0), level.size() > 1 ? level.at(1).get<std::size_t>() : Task::noEnd});
  }
}

inline void to_json(nlohmann::json& json, const WideCount& count) { json = cli::digitsOf(count); }
inline void from_json(const nlohmann::json& json, WideCount& count) { count = cli::countOf(json); }

inline void to_json(nlohmann::json& json, const Statistics& counters) {
  json = {{"solutions", counters.solutions},
          {"nodes", counters.nodes},
          {"tried", counters.tried},
          {"deadEnds", counters.deadEnds},
          {"profile", counters.profile}};
  if (counters.states + counters.hits > 0)
    json.update({{"hits", counters.hits}, {"states", counters.states}});
  if (counters.checks > 0) json["checks"] = counters.checks;
}

inline void from_json(const nlohmann::json& json, Statistics& counters) {
  json.at("profile").get_to(counters.profile);
  counters.solutions = json.at("solutions");
  counters.nodes = json.at("nodes");
  counters.tried = json.at("tried");
  counters.deadEnds = json.at("deadEnds");
  counters.hits = json.value("hits", std::uint64_t{0});
  counters.checks = json.value("checks", std::uint64_t{0});
  counters.states = json.value("states", std::uint64_t{0});
}

inline void to_json(nlohmann::json& json, const Weight& weight) {
  json = {weight.culprit, weight.count};
}
inline void from_json(const nlohmann::json& json, Weight& weight) {
  weight = {json.at(0), json.at(1)};
}

inline void to_json(nlohmann::json& json, const Lesson& lesson) {
  json = {{"notes", lesson.notes}, {"weights", lesson.weights}};
  cli::putOptional(json, "budget", lesson.budget);
}

inline void from_json(const nlohmann::json& json, Lesson& lesson) {
  json.at("notes").get_to(lesson.notes);
  json.at("weights").get_to(lesson.weights);
  lesson.budget = cli::getOptional<std::uint64_t>(json, "budget");
}

inline void to_json(nlohmann::json& json, const Round& round) {
  json = {{"number", round.number}, {"nodes", round.nodes}};
  for (const auto& [name, part] : cli::optionalPartsOfRound)
    cli::putOptional(json, name, round.*part);
  if (round.leastCut != Round::noCut) json["leastCut"] = round.leastCut;
  if (round.lesson) json.update({{"lesson", *round.lesson}, {"deadEnds", round.deadEnds}});
}

inline void from_json(const nlohmann::json& json, Round& round) {
  round.number = json.at("number");
  round.nodes = json.value("nodes", std::uint64_t{0});
  round.leastCut = json.value("leastCut", Round::noCut);
  round.lesson = cli::getOptional<Lesson>(json, "lesson");
  round.deadEnds = json.value("deadEnds", Weights{});
  for (const auto& [name, part] : cli::optionalPartsOfRound)
    round.*part = cli::getOptional<std::uint64_t>(json, name);
}

// NOLINTEND(readability-identifier-naming)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SolutionPath, round, path)

namespace cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, command, arguments, input, mode, strategy, revision,
                                   divisor, shard)

// NOLINTBEGIN(readability-identifier-naming)

inline void to_json(nlohmann::json& json, const Standing& standing) {
  json = {{"measure", standing.measure}};
  putOptional(json, "best", standing.best);
  putOptional(json, "bound", standing.bound);
}

inline void from_json(const nlohmann::json& json, Standing& standing) {
  json.at("measure").get_to(standing.measure);
  standing.best = getOptional<std::string>(json, "best");
  standing.bound = getOptional<std::string>(json, "bound");
}

// NOLINTEND(readability-identifier-naming)

}  // namespace cli
}  // namespace backtrack
