#include "checkpoints/migration.hpp"

#include <cstdint>
#include <string>

namespace backtrack::cli {
namespace {

/// Version 1 had one round, and no total past 64 bits.
void migrateToVersion2(Json& checkpoint) {
  checkpoint["round"] = {{"number", 0}, {"terms", Json::array()}};
  checkpoint["kept"] = Json::array();
  const std::uint64_t total = checkpoint.at("totals").at("solutions");
  checkpoint["total"] = std::to_string(total);
}

/// Version 2 kept the state of the rounds inside the round, and the best solution of the current
/// round apart from those of earlier ones.
void migrateToVersion3(Json& checkpoint) {
  const Json round = checkpoint.at("round");
  checkpoint["roundState"] = round.at("terms");
  if (checkpoint.contains("best")) {
    const Json best{{"round", round}, {"path", checkpoint.at("best")}};
    checkpoint["kept"] = Json::array({best});
  }
  checkpoint["subtotals"] = Json::array();
  checkpoint["jobState"] = "";
}

/// Version 3 had a task for each node of a queue. Without a frontier, a queue reads those.
void migrateToVersion4(Json& checkpoint) { checkpoint["frontier"] = ""; }

}  // namespace

void migrate(Json& checkpoint) {
  const std::uint64_t version = checkpoint.at("version");
  if (version < 2) migrateToVersion2(checkpoint);
  if (version < 3) migrateToVersion3(checkpoint);
  if (version < 4) migrateToVersion4(checkpoint);
}

}  // namespace backtrack::cli
