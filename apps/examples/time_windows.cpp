// The tour with time windows as a program: ./run apps/examples/time_windows.cpp FILE --order beam
#include "time_windows.hpp"

#include <backtrack/cli.hpp>

#include <stdexcept>
#include <string>

namespace cli = backtrack::cli;

Cities readCities(const cli::Request& request) {
  if (request.arguments.size() != 1) throw std::invalid_argument("expected one FILE; see --help");
  return Cities(*request.open(request.arguments[0]).stream);
}

cli::Method searchTours(const Cities& cities, const cli::Request& /*request*/) {
  return cli::search(TimedTour(cities));
}

/// With this, a checkpoint is refused once the file has changed.
std::string identify(const Cities& cities) {
  using backtrack::toText;
  return toText(cities.road) + toText(cities.earliest) + toText(cities.latest) + toText(cities.n);
}

int main(int argc, char** argv) {
  const cli::Definition<Cities> command{
      .about = {.name = "time_windows",
                .arguments = "FILE",
                .summary = "The shortest tour that reaches each city in time",
                .examples = {"cities.txt", "cities.txt --order beam --time-limit 10s"}},
      .read = readCities,
      .strategies = {{{.name = "extend", .summary = "Add one city at a time"}, searchTours}},
      .identify = identify};
  return cli::main(argc, argv, command);
}
