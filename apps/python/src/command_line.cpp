// The shared command line, around a `Program` of _main.py. It keeps the interpreter's lock, which
// the threads of a native subject never need.
#include "bindings.hpp"

#include <backtrack/cli/command.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace backtrack::python {
namespace {

class SubjectTree final : public cli::Tree {
 public:
  explicit SubjectTree(SharedSubject subject) : subject_(std::move(subject)) {}

  const runtime::DescribedState& root() const override { return subject_->root(); }
  bool hasCost() const override { return root().members.cost; }

  std::unique_ptr<runtime::Worker> makeWorker(const runtime::Setup& setup,
                                              cli::Listing* /*listing*/) const override {
    return subject_->makeWorker(setup);
  }

  std::string print(const runtime::AnyValue& solution, const runtime::AnyValue& cost,
                    cli::Format format) const override {
    std::string text = subject_->print(solution, cli::isJson(format));
    if (format == cli::Format::compact) std::ranges::replace(text, '\n', ' ');
    if (!cost) return text;

    const bool maximizes = root().members.maximizesValue;
    if (cli::isJson(format)) {
      const std::string value = maximizes ? "\"value\":" + cli::negated(costJson(cost)) + ',' : "";
      return "{\"cost\":" + costJson(cost) + ',' + value + "\"solution\":" + text + '}';
    }
    if (format != cli::Format::text) return text;
    const std::string amount = root().costText(cost);
    return text + (maximizes ? "\nvalue: " + cli::negated(amount) : "\ncost: " + amount);
  }

  std::string costJson(const runtime::AnyValue& cost) const override {
    return subject_->isNative() ? root().costText(cost) : subject_->print(cost, true);
  }

  runtime::AnyValue costFrom(long double number) const override {
    constexpr long double largestExact = 0x1p53L;
    if (std::abs(number) > largestExact) return {};
    if (!subject_->isNative())
      return costFromPython(*subject_, py::float_(static_cast<double>(number)));
    return runtime::AnyValue::ordered(static_cast<std::int64_t>(std::ceil(number)));
  }

 private:
  SharedSubject subject_;
};

/// The program raises UsageError for what its user has typed wrongly.
template <class... Objects>
py::object askProgram(const py::object& program, const char* method, const Objects&... objects) {
  try {
    return call(program.attr(method), objects...);
  } catch (const Raised& raised) {
    if (!raised.error.matches(program.attr("UsageError"))) throw;
    throw std::invalid_argument(py::str(raised.error.value()));
  }
}

py::dict ownOptionsIn(const cli::Request& request, const cli::About& about) {
  py::dict given;
  for (const cli::Option& option : about.options) {
    if (const auto value = request.value(option.name)) given[toStr(option.name)] = toStr(*value);
  }
  // A model jumps back in the textbook's search, so every row of a comparison must use that one.
  const bool mayJump =
      request.options.backtracking != BacktrackingRule::chronological ||
      (request.uses(cli::Shared::backtracking) && request.uses(cli::Shared::compare));
  if (mayJump) given["backtracking"] = request.value(cli::Shared::backtracking).value();
  return given;
}

cli::Method methodFor(const py::object& program, const py::object& prepared,
                      const cli::Request& request) {
  const auto subject = prepared.attr("subject").cast<SharedSubject>();
  if (subject->usesInterpreter() && request.options.threads > 1)
    throw std::invalid_argument("Python code runs on one thread; use --shard for more cores");

  cli::Method method{.tree = std::make_shared<SubjectTree>(subject),
                     .maximizes = subject->root().members.maximizesValue};
  method.check = [program, prepared](const Options& options, cli::Output& output) {
    const py::object seconds =
        options.timeLimit ? py::object(py::float_(options.timeLimit->count())) : py::none();
    const py::object report = askProgram(program, "check", prepared, seconds,
                                         py::cast(options.nodeLimit), py::int_(options.seed));
    output.write(std::string(py::str(report)) + '\n');
    return static_cast<bool>(py::bool_(report));
  };
  return method;
}

cli::About aboutOf(const py::object& program) {
  cli::About about{.name = program.attr("name").cast<std::string>(),
                   .arguments = program.attr("usage").cast<std::string>(),
                   .summary = program.attr("summary").cast<std::string>(),
                   .examples = program.attr("examples").cast<std::vector<std::string>>(),
                   .takesSize = program.attr("takes_size").cast<bool>()};
  for (const auto& [name, help] : program.attr("options").cast<py::dict>()) {
    about.options.push_back({.name = name.cast<std::string>(),
                             .value = "NAME",
                             .help = help.cast<std::string>(),
                             .varies = true});
  }
  return about;
}

int runProgram(const py::object& program, std::vector<std::string> words) {
  const cli::About about = aboutOf(program);
  const auto read = [&](const cli::Request& typed) {
    py::list arguments;
    for (const std::string& argument : typed.arguments) arguments.append(py::bytes(argument));
    const py::object problem = askProgram(program, "build", arguments);
    const py::dict typedOptions = ownOptionsIn(typed, about);

    cli::Instance instance;
    instance.identity = [&program, problem, typedOptions] {
      const py::object prepared = askProgram(program, "prepare", problem, typedOptions);
      return askProgram(program, "identify", prepared).cast<std::string>();
    };
    instance.method = [&, problem](std::size_t /*strategy*/, const cli::Request& request) {
      const py::dict options = ownOptionsIn(request, about);
      return methodFor(program, askProgram(program, "prepare", problem, options), request);
    };
    return instance;
  };
  const cli::Command command{about, {{.name = "search", .summary = "Depth-first search"}}, read};

  std::vector<char*> pointers;
  pointers.reserve(words.size());
  for (std::string& word : words) pointers.push_back(word.data());
  return cli::main(static_cast<int>(pointers.size()), pointers.data(), command);
}

}  // namespace

void bindCommandLine(py::module_& module) { module.def("main", &runProgram); }

}  // namespace backtrack::python
