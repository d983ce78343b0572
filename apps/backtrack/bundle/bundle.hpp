// `backtrack bundle`: a program and the framework's headers as one file, for an online judge.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace backtrack::cli {

/// By the name that includes them. The build makes this from framework/include.
const std::map<std::string_view, std::string_view>& frameworkHeaders();

std::string bundleFile(const std::vector<std::string>& arguments);

}  // namespace backtrack::cli
