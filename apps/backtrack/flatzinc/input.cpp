#include "input.hpp"

#include <backtrack/cli/output.hpp>

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <stdexcept>

namespace backtrack::cli {
namespace {

bool printsSolutions(const Request& request) {
  return !request.counts() && !request.examines() && !request.uses(Shared::compare);
}

/// An output model of another FlatZinc file costs only the names, so it is no reason to give up.
std::optional<minizinc::OutputModel> readWords(const std::string& source, const std::string& name,
                                               FlatZinc& file) try {
  minizinc::OutputModel words(source, file);
  for (const std::string& variable : words.omitted())
    file.warnings.push_back(name + ": only MiniZinc can compute " + quote(variable) +
                            ", so it is not among the variables that are printed");
  return words;
} catch (const std::invalid_argument& error) {
  file.warnings.push_back(name + ": " + error.what());
  return std::nullopt;
}

CompiledModel readFiles(const InputFile& flat, const std::optional<InputFile>& outputModel,
                        const Request& request, ModelReading reading) {
  LineReader lines(*flat.stream, flat.name);
  const KeepSource keep = request.watches() ? KeepSource::yes : KeepSource::no;
  if (!outputModel) return {readFlatZinc(lines, nullptr, keep)};
  const std::string source = readWhole(*outputModel);
  std::istringstream stream(source);
  LineReader outputLines(stream, outputModel->name);
  CompiledModel model{
      readFlatZinc(lines, reading.hidesAbsentValues ? &outputLines : nullptr, keep)};
  if (reading.usesOwnWords && (printsSolutions(request) || request.watches()))
    model.words.variables = readWords(source, outputModel->name, model.file);
  if (model.words.variables && request.watches())
    model.words.variables->lendNamesTo(model.file.model);
  return model;
}

CompiledModel compileModel(const Request& request, ModelReading reading) {
  const std::string& name = request.arguments.front();
  // The format has no say here, since a stored search may be resumed with another.
  const bool mayPrintItem = reading.usesOwnWords && printsSolutions(request);
  MiniZincWords words = wordsForMiniZinc(request);
  if (mayPrintItem) words = withOutputItem(std::move(words));

  const MiniZincCompiler compiler;
  if (!compiler.compile(words, /*speaks=*/true).hasSucceeded)
    throw std::invalid_argument("MiniZinc could not compile " + name);
  InputFile flat = request.open(compiler.flatZincPath());
  std::optional<InputFile> outputModel = request.open(compiler.outputModelPath());
  flat.name = "the FlatZinc of " + name;
  outputModel->name = name;
  CompiledModel model = readFiles(flat, outputModel, request, reading);

  const bool hasItem = model.words.variables && model.words.variables->hasOutputItem();
  if (hasItem && !isJson(request.format))
    model.words.outputItem = std::make_shared<OutputItem>(words);
  return model;
}

CompiledModel readFlatModel(const Request& request, ModelReading reading) {
  const std::string& path = request.onlyArgument("FILE");
  const InputFile flat = request.open(path);
  const std::filesystem::path beside = std::filesystem::path(path).replace_extension(".ozn");
  std::optional<InputFile> outputModel;
  if (exists(beside)) outputModel = request.open(beside.string());
  return readFiles(flat, outputModel, request, reading);
}

}  // namespace

CompiledModel readCompiledModel(const Request& request, ModelReading reading) {
  CompiledModel model = namesMiniZincModel(request) ? compileModel(request, reading)
                                                    : readFlatModel(request, reading);
  if (request.watches()) nameIntroducedVariables(model.file);
  return model;
}

std::string ModelWords::print(const FlatZinc& file, const csp::Solution& solution,
                              Format format) const {
  if (isJson(format))
    return variables ? variables->json(solution) : assignmentsJson(file.outputs, solution);
  std::optional<std::string> text;
  if (outputItem) text = outputItem->print(assignmentsText(file.outputs, solution));
  if (!text) {
    text = variables ? variables->text(solution) : assignmentsText(file.outputs, solution);
    if (text->empty()) text = "% no output variables";
  }
  if (text->ends_with('\n')) text->pop_back();
  if (format == Format::compact) std::ranges::replace(*text, '\n', ' ');
  return *text;
}

}  // namespace backtrack::cli
