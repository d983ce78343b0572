// Where the tests find their files.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <optional>
#include <string>

namespace support {

std::filesystem::path sourceDir();
std::filesystem::path binaryDir();

/// The public input files, if the environment variable BACKTRACK_DATA names their folder.
std::optional<std::filesystem::path> dataDir();

std::string readFile(const std::filesystem::path& path);

}  // namespace support
