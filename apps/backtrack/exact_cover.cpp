#include "commands.hpp"
#include "shared/table_options.hpp"

#include <backtrack/problems/exact_cover.hpp>
#include <backtrack/problems/exact_cover/reader.hpp>

#include <algorithm>

namespace backtrack::cli {
namespace {

using SharedTable = std::shared_ptr<const CoverTable>;

struct CoverPrinter {
  const CoverTable* table;
  bool showsLabels;

  std::string textOf(std::uint32_t option, bool json) const {
    if (!showsLabels) return json ? toJson(table->words(option)) : table->describe(option);
    const std::string label(table->label(option));
    return json ? toJson(label) : label;
  }

  void operator()(std::string& out, std::vector<std::uint32_t> options, Format format) const {
    std::ranges::sort(options);
    const bool json = isJson(format);
    if (json) out += '[';
    for (const std::uint32_t& option : options) {
      if (&option != options.data()) out += json ? "," : format == Format::text ? "\n" : " | ";
      out += textOf(option, json);
    }
    if (json) out += ']';
  }
};

SharedTable readCoverArgument(const Request& request) {
  const InputFile input = request.open(request.onlyArgument("FILE"));
  LineReader lines(*input.stream, input.name);
  SharedTable table = readExactCover(lines, readChoices(request));
  for (std::size_t option = 0; request.has("labels") && option < table->optionCount(); ++option) {
    if (table->label(option).empty())
      lines.fail("--labels needs a matrix in which each row starts with a label", 0);
  }
  return table;
}

template <class P>
Method searchCovers(const SharedTable& table, const Request& request) {
  return search(P(table), CoverPrinter{table.get(), request.has("labels")}, {.blocks = true});
}

std::string identifyCover(const SharedTable& shared) {
  const CoverTable& table = *shared;
  std::string text = toText(table.primaryCount());
  for (std::size_t item = 0; item < table.itemCount(); ++item) text += ' ' + table.itemName(item);
  for (std::size_t i = 0; i < table.optionCount(); ++i) text += '\n' + table.describe(i);
  return text;
}

}  // namespace

Command exactCoverCommand() {
  const std::string node = "a set of options that do not overlap";
  return Definition<SharedTable>{
      .about = {.name = "exact-cover",
                .arguments = "FILE",
                .summary =
                    "Choose options that cover each item once, from a DLX file or a 0/1 matrix",
                .examples = {"pentominoes.dlx --first", "pentominoes.dlx --count"},
                .options = {inputFormatOption(coverFormatNames),
                            {"labels", "", "Print each chosen row of a matrix as its label"}}},
      .read = readCoverArgument,
      .strategies = {{{"bitset", "A bit for each live option; for dense tables", node},
                      searchCovers<BitsetCover>},
                     {{"sparse", "A list of options for each item; for large sparse tables", node},
                      searchCovers<SparseCover>}},
      .identify = identifyCover,
      .prefer = [](const SharedTable& table, const Request&) {
        return Names{BitsetCover::suits(*table) ? "bitset" : "sparse"};
      }};
}

}  // namespace backtrack::cli
