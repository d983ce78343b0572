#include "exact_cover/formats.hpp"
#include "stored_text.hpp"
#include "tables/readings.hpp"

#include <backtrack/problems/exact_cover/reader.hpp>

#include <optional>
#include <utility>

namespace backtrack {
namespace {

/// DLX may call its items 0 and 1, so a file may be valid in both formats.
CoverTable readUnmarkedCover(detail::StoredText& text, const LineReader& lines) {
  const auto tried = [&](auto read) {
    return tables::ifItFits([&] { return text.readWith(read); });
  };
  std::optional<CoverTable> dlx = tried(detail::readDlx);
  const bool hasOptions = dlx && dlx->optionCount() > 0;
  // A matrix that is also DLX has two columns at most, since no item may come twice.
  if (hasOptions && dlx->itemCount() > 2) return std::move(*dlx);
  if (!tried(detail::startsLikeCoverMatrix).value_or(false)) return text.readWith(detail::readDlx);
  if (!hasOptions) return text.readWith(detail::readCoverMatrix);
  if (!tried(detail::readCoverMatrix)) return std::move(*dlx);
  lines.fail(tables::explainReadings("the first line", {"dlx", "the names of the items"},
                                     {"matrix", "a row of a matrix"}),
             0);
}

}  // namespace

std::shared_ptr<const CoverTable> readExactCover(LineReader& lines,
                                                 const tables::Choices& choices) {
  const auto shared = [](CoverTable table) {
    return std::make_shared<const CoverTable>(std::move(table));
  };
  if (choices.format == "dlx") return shared(detail::readDlx(lines));
  if (choices.format == "matrix") return shared(detail::readCoverMatrix(lines));
  if (choices.format) tables::refuseFormat(*choices.format, coverFormatNames);
  detail::StoredText text(lines);
  return shared(readUnmarkedCover(text, lines));
}

}  // namespace backtrack
