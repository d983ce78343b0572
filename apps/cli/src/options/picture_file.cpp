#include "options/picture_file.hpp"

#include "options/options.hpp"
#include "system/files.hpp"

#include <backtrack/cli/output.hpp>
#include <backtrack/problems/input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

namespace backtrack::cli {

PictureFile::PictureFile(const Request& request, Shared option,
                         const std::vector<std::string_view>& extensions)
    : path_(request.value(option).value()),
      extension_(path_ == "-" ? std::string(extensions.front())
                              : toLower(pathOf(path_).extension().string())) {
  if (path_ == "-" && !request.uses(Shared::output)) {
    throw std::invalid_argument(fmt::format(
        "--{} - and the results would share standard output; add --output FILE", nameOf(option)));
  }
  if (std::ranges::count(extensions, extension_) == 0) {
    throw std::invalid_argument(fmt::format("--{} needs a file name that ends in {}, not {}",
                                            nameOf(option), fmt::join(extensions, " or "),
                                            quote(path_)));
  }
}

void PictureFile::write(std::string_view contents) const {
  Output output(path_);
  output.write(contents);
  output.flush();
}

}  // namespace backtrack::cli
