#include "commands.hpp"
#include "shared/graph_input.hpp"
#include "shared/table_options.hpp"

#include <backtrack/problems/tsp.hpp>
#include <backtrack/problems/tsp/one_tree.hpp>
#include <backtrack/problems/tsp/reader.hpp>

#include <fmt/format.h>

namespace backtrack::cli {
namespace {

struct RoundTripPrinter {
  const RoadMap* map;
  NameList names{map->cityCount(), [this](int city) { return map->name(city); }};

  void operator()(std::string& out, const std::vector<int>& tour, Format format) const {
    const std::string length = map->spell(map->lengthOf(tour));
    if (isJson(format)) out += fmt::format(R"({{"length":{},"tour":)", length);
    if (format == Format::text) out += fmt::format("length: {}\ntour: ", length);
    names(out, tour, format);
    if (isJson(format)) out += '}';
  }
};

RoadMap readRoadMapArgument(const Request& request) {
  const InputFile file = request.open(request.onlyArgument("FILE"));
  LineReader lines(*file.stream, file.name);
  return readRoadMap(lines, readChoices(request));
}

std::string identifyRoadMap(const RoadMap& map) {
  std::string text;
  for (int from = 0; from < map.cityCount(); ++from) {
    text += '\n' + map.name(from) + '\n';
    for (int to = 0; to < map.cityCount(); ++to) text += ' ' + map.spell(map.distance(from, to));
  }
  return text;
}

template <class P>
Method searchRoundTrips(const RoadMap& map, const Request& /*request*/) {
  Method method = search(P(map), RoundTripPrinter{&map}, {.blocks = true});
  method.costDecimals = map.decimals;
  return method;
}

Objection objectToListing(const RoadMap& /*map*/, const Request& request) {
  const bool lists = request.counts() || request.options.solutionLimit || request.k() != 0 ||
                     request.uses(Shared::shortest) || request.uses(Shared::ties);
  return lists ? "seeks only a shortest tour; use --strategy remember" : Objection();
}

}  // namespace

Command tspCommand() {
  const std::string node = "a way from the first city that visits none twice";
  return Definition<RoadMap>{
      .about = {.name = "tsp",
                .arguments = "FILE",
                .summary = "Find a shortest tour through all cities",
                .examples = {"roads.txt", "roads.txt --format json",
                             "roads.txt --order best-first --trace"},
                .options = {inputFormatOption(roadMapFormatNames), columnsOption("name,x,y"),
                            decimalMarkOption(), headerOption(), letterCaseOption()}},
      .read = readRoadMapArgument,
      .strategies =
          {{{"bound", "The textbook's: each city must be left by at least its shortest road", node},
            searchRoundTrips<Salesman>},
           {{"remember", "The same, with only the shortest way through each set of cities", node},
            searchRoundTrips<HeldKarpSalesman>},
           {{"one-tree", "Avoid or use a road; bound by Held and Karp's 1-trees",
             "the root, a guessed tour, or a set of roads to use and to avoid"},
            searchRoundTrips<OneTreeSalesman>,
            objectToListing}},
      .identify = identifyRoadMap,
      .prefer = [](const RoadMap& map, const Request& request) {
        return request.wantsTextbook() && map.cityCount() <= 12 ? Names{"bound"}
                                                                : Names{"one-tree", "remember"};
      }};
}

}  // namespace backtrack::cli
