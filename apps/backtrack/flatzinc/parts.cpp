// MiniZinc's compiler moves constraints into domains, simplifies each by the others, and may itself
// find that they clash. So no subset of the FlatZinc stands for a subset of the model. Instead,
// each constraint of a copy of the source is put under a condition, by which a small file of data
// keeps it, leaves it out, or makes it depend on a Boolean variable, its switch.
#include "parts.hpp"

#include "minizinc.hpp"

#include <backtrack/problems/input.hpp>
#include <backtrack/problems/minizinc/outline.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace backtrack::cli {
namespace {

/// A part's key is a JSON array of strings: the number of its constraint, its name, and the value
/// of each index. An index that runs over variables has no value to show, so its loop is one part.
constexpr std::string_view miniZincPrelude = R"(
test backtrack_is_par(opt $T: x) = true;
test backtrack_is_par(var opt $T: x) = false;
test backtrack_is_par(set of $U: x) = true;
test backtrack_is_par(var set of int: x) = false;
test backtrack_is_par(array[$I] of opt $T: x) = true;
test backtrack_is_par(array[$I] of var opt $T: x) = false;

function int: backtrack_find(string: key, int: low, int: high) =
  if low > high then -1
  else let { int: middle = (low + high) div 2 } in
    if backtrack_kept[middle] = key then backtrack_switch_of[middle]
    elseif backtrack_kept[middle] < key then backtrack_find(key, middle + 1, high)
    else backtrack_find(key, low, middle - 1) endif
  endif;

% The number of a part's switch; or 0 if it is simply kept, and -1 if it is left out.
function int: backtrack_switch_for(array[int] of string: words) =
  if backtrack_lists then trace_stdout("\n%part " ++ showJSON(words) ++ "\n", -1)
  else backtrack_find(showJSON(words), 1, length(backtrack_kept)) endif;
)";

constexpr std::string_view startOfListedPart = "%part ";

/// Text that takes the place of a stretch of a source.
struct SourceEdit {
  std::string_view old;
  std::string replacement;
};

std::string applyEdits(std::string_view source, std::vector<SourceEdit> edits) {
  std::ranges::sort(edits, {}, [](const SourceEdit& edit) { return edit.old.data(); });
  std::string edited;
  std::size_t done = 0;
  for (const auto& [old, replacement] : edits) {
    const std::size_t start = old.data() - source.data();
    edited += source.substr(done, start - done);
    edited += replacement;
    done = start + old.size();
  }
  return edited.append(source.substr(done));
}

void writeWhole(const std::string& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  file << text << std::flush;
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

std::string switchFor(const minizinc::SourceConstraint& constraint, std::size_t number) {
  std::string words =
      fmt::format(R"("{}", {})", number, constraint.name.empty() ? R"("")" : constraint.name);
  for (const std::string_view index : constraint.indices)
    words += fmt::format(R"(, if backtrack_is_par({0}) then show({0}) else "" endif)", index);
  return fmt::format(
      " (let {{ int: backtrack_switch = backtrack_switch_for([{0}]) }} in"
      " if backtrack_switch < 0 then true elseif backtrack_switch = 0 then ({1})"
      " else {2}[backtrack_switch] -> ({1}) endif) ",
      words, constraint.text, nameOfSwitches);
}

/// A copy of a model and of its own includes, with a switch on each constraint.
class SwitchedModel {
 public:
  SwitchedModel(const Request& request, const runtime::Deadline& deadline)
      : request_(request), deadline_(deadline), words_(withFixedSeed(wordsForMiniZinc(request))) {}

  /// Returns false if the deadline comes first.
  bool prepare() {
    // The model is first compiled as it is, so that any error names the user's own lines.
    const bool isWellFormed = compile(/*speaks=*/true).hasSucceeded;
    if (deadline_.isDue()) return false;
    if (!isWellFormed)
      throw std::invalid_argument("MiniZinc could not compile " + request_.arguments.front());
    whole_ = readWhole(request_.open(compiler_.flatZincPath()));

    findSearchFolders();
    for (std::string& word : words_) {
      if (word.ends_with(".mzn") && !word.ends_with(".mzc.mzn") && !word.starts_with('-'))
        word = compiler_.pathOf(copyOf(word));
    }
    words_.push_back(compiler_.pathOf("switches.mzn"));
    setSwitches({}, {}, /*lists=*/true);
    const MiniZincCompiler::Report listing = compile(/*speaks=*/false);
    if (deadline_.isDue()) return false;
    if (!listing.hasSucceeded) {
      throw std::invalid_argument(
          "--why must compile the model without its constraints, and MiniZinc cannot; declare the "
          "variables with their bounds");
    }
    readListing(listing.printed);
    return true;
  }

  const std::vector<ModelPart>& parts() const { return parts_; }

  std::optional<std::string> flatten(const csp::Subset& kept, const csp::Subset& switched) const {
    if (kept.size() == parts_.size() && switched.empty()) return whole_;
    setSwitches(kept, switched, /*lists=*/false);
    if (!compile(/*speaks=*/false).hasSucceeded) return std::nullopt;
    return readWhole(request_.open(compiler_.flatZincPath()));
  }

 private:
  MiniZincCompiler::Report compile(bool speaks) const {
    return compiler_.compile(words_, speaks, [this] { return deadline_.isDue(); });
  }

  void findSearchFolders() {
    for (std::size_t place = 0; place < words_.size(); ++place) {
      const std::string& word = words_[place];
      if ((word == "-I" || word == "--search-dir") && place + 1 < words_.size()) {
        searchFolders_.emplace_back(words_[place + 1]);
      } else if (word.starts_with("-I")) {
        searchFolders_.emplace_back(word.substr(2));
      }
    }
  }

  /// Returns nothing for a file of MiniZinc's library, whose name a model may well share.
  std::optional<std::string> findInclude(const std::string& name,
                                         const std::filesystem::path& includer) const {
    std::vector<std::filesystem::path> folders = searchFolders_;
    folders.push_back(includer.parent_path());
    for (const std::filesystem::path& folder : folders) {
      const std::filesystem::path path = (folder / name).lexically_normal();
      if (is_regular_file(path) && !equivalent(path, includer)) return path.string();
    }
    return std::nullopt;
  }

  /// Returns the name of the file's copy, which it makes unless there is one.
  std::string copyOf(const std::string& path) {
    const auto [copy, isNew] = copies_.try_emplace(std::filesystem::canonical(path),
                                                   fmt::format("copy-{}.mzn", copies_.size()));
    if (!isNew) return copy->second;
    const std::string source = readWhole(request_.open(path));
    const minizinc::Outline outline = minizinc::outlineOf(source);
    std::vector<SourceEdit> edits;
    for (const minizinc::SourceConstraint& constraint : outline.constraints) {
      edits.push_back({constraint.text, switchFor(constraint, constraints_.size())});
      constraints_.push_back({path, constraint.line, minizinc::oneLine(constraint.text)});
      constraints_.back().takesSwitch = !constraint.isCall;
      for (const std::string_view index : constraint.indices)
        constraints_.back().indices.emplace_back(index, "");
    }
    for (const minizinc::Include& include : outline.includes) {
      if (const std::optional<std::string> found = findInclude(include.path, path))
        edits.push_back({include.text, minizinc::toLiteral(copyOf(*found))});
    }
    writeWhole(compiler_.pathOf(copy->second), applyEdits(source, std::move(edits)));
    return copy->second;
  }

  void setSwitches(const csp::Subset& kept, const csp::Subset& switched, bool lists) const {
    std::map<std::string_view, std::size_t> switchOfKey;
    for (const std::size_t member : kept) switchOfKey[keys_[member]] = 0;
    for (std::size_t place = 0; place < switched.size(); ++place)
      switchOfKey[keys_[switched[place]]] = place + 1;
    std::string keys;
    std::string numbers;
    for (const auto& [key, number] : switchOfKey) {
      keys += minizinc::toLiteral(key) + ",\n";
      numbers += std::to_string(number) + ",\n";
    }
    writeWhole(compiler_.pathOf("switches.mzn"),
               fmt::format("{}bool: backtrack_lists = {};\n"
                           "array[int] of string: backtrack_kept = [{}];\n"
                           "array[int] of int: backtrack_switch_of = [{}];\n"
                           "array[1..{}] of var bool: {} :: add_to_output;\n",
                           miniZincPrelude, lists, keys, numbers, switched.size(), nameOfSwitches));
  }

  /// The parts are put in the order of the source, and those of a loop stay in its order.
  void readListing(const std::string& printed) {
    std::multimap<std::size_t, std::pair<std::string, ModelPart>> byConstraint;
    std::set<std::string> seen;
    std::istringstream lines(printed);
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with(startOfListedPart)) continue;
      const std::string key = line.substr(startOfListedPart.size());
      if (!seen.insert(key).second) continue;
      const auto words = parseJson(key, "MiniZinc's list").get<std::vector<std::string>>();
      const std::size_t number = std::stoul(words.at(0));
      ModelPart part = constraints_.at(number);
      part.name = words.at(1);
      for (std::size_t place = 0; place < part.indices.size(); ++place)
        part.indices[place].second = words.at(2 + place);
      std::erase_if(part.indices, [](const auto& index) { return index.second.empty(); });
      byConstraint.emplace(number, std::pair(key, std::move(part)));
    }
    for (auto& [number, listed] : byConstraint) {
      keys_.push_back(std::move(listed.first));
      parts_.push_back(std::move(listed.second));
    }
  }

  const Request& request_;
  const runtime::Deadline& deadline_;
  MiniZincCompiler compiler_;
  MiniZincWords words_;
  std::vector<std::filesystem::path> searchFolders_;
  std::map<std::filesystem::path, std::string> copies_;
  std::vector<ModelPart> constraints_;  // whose indices have no values yet
  std::vector<ModelPart> parts_;
  std::vector<std::string> keys_;  // of the parts
  std::string whole_;              // the FlatZinc of all of them
};

}  // namespace

PartedModel partsOfFlatZinc(const Request& request) {
  const InputFile file = request.open(request.onlyArgument("FILE"));
  const auto source = std::make_shared<const std::string>(readWhole(file));
  const std::vector<minizinc::SourceConstraint> constraints =
      minizinc::outlineOf(*source).constraints;
  PartedModel model;
  for (const minizinc::SourceConstraint& constraint : constraints)
    model.parts.push_back({file.name, constraint.line, minizinc::oneLine(constraint.text)});
  model.flatten = [source, constraints](const csp::Subset& subset,
                                        const csp::Subset& /*switched*/) {
    std::vector<SourceEdit> edits;
    for (std::size_t number = 0; number < constraints.size(); ++number) {
      if (!std::ranges::binary_search(subset, number))
        edits.push_back({constraints[number].text, "bool_clause([true],[])"});
    }
    return std::optional(applyEdits(*source, std::move(edits)));
  };
  return model;
}

std::optional<PartedModel> partsOfMiniZinc(const Request& request,
                                           const runtime::Deadline& deadline) {
  const auto model = std::make_shared<SwitchedModel>(request, deadline);
  if (!model->prepare()) return std::nullopt;
  return PartedModel{model->parts(), std::bind_front(&SwitchedModel::flatten, model)};
}

}  // namespace backtrack::cli
