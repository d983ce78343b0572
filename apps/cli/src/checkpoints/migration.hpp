// Brings a checkpoint of an older format up to date. Nothing else knows of the older formats.
#pragma once

#include "text/json.hpp"

namespace backtrack::cli {

inline constexpr int formatVersion = 4;

/// Throws Json::exception if the file lacks a key of its version.
void migrate(Json& checkpoint);

}  // namespace backtrack::cli
