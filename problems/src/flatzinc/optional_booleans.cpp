// MiniZinc makes two Booleans of an optional one: whether it occurs, and its value. The value of an
// absent one is free, though a user never sees it. Only the output model tells which two belong
// together, in lines such as these:
//
//   opt bool: a = reverse_map_var_opt_bool(X_INTRODUCED_4_,X_INTRODUCED_5_);
//   bool: X_INTRODUCED_4_ = d;
#include "flatzinc/syntax.hpp"

#include <backtrack/values/random.hpp>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

namespace backtrack::flatzinc {
namespace {

struct OptionalBoolean {
  std::string name;
  std::string occurs;
  std::string value;
};

struct OutputModel {
  std::vector<OptionalBoolean> optionals;
  std::map<std::string, std::string> aliases;
  std::set<std::string> used;  ///< in any other way than as the value of an optional Boolean

  /// The name in the FlatZinc, or `true` or `false`.
  std::string resolve(std::string name) const {
    for (std::size_t hops = 0; hops < aliases.size() && aliases.contains(name); ++hops)
      name = aliases.at(name);
    return name;
  }
};

std::vector<std::string> wordsOf(std::string_view line) {
  std::string spaced(line);
  const auto parts = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  std::ranges::replace_if(spaced, parts, ' ');
  const std::vector<std::string_view> words = splitFields(spaced);
  return {words.begin(), words.end()};
}

OutputModel readOutputModel(LineReader& lines) {
  OutputModel model;
  while (const auto line = lines.next()) {
    const std::vector<std::string> words = wordsOf(*line);
    if (line->starts_with("opt bool:") && words.size() == 6 &&
        words[3].starts_with("reverse_map_var_opt")) {
      model.optionals.push_back({words[2], words[4], words[5]});
      model.used.insert(words[4]);
    } else if (line->starts_with("bool:") && words.size() <= 3) {
      if (words.size() == 3) model.aliases[words[1]] = words[2];
    } else {
      model.used.insert(words.begin(), words.end());
    }
  }
  return model;
}

}  // namespace

bool hideAbsentValues(Syntax& syntax, LineReader& outputModel) {
  const OutputModel model = readOutputModel(outputModel);
  std::set<std::string> used;
  for (const std::string& name : model.used) used.insert(model.resolve(name));
  for (const OptionalBoolean& optional : model.optionals) {
    if (model.resolve(optional.occurs) == "true") used.insert(model.resolve(optional.value));
  }
  std::map<std::string, Shown*> booleans;
  for (Shown& shown : syntax.shown) {
    if (shown.isBoolean && shown.dimensions.empty()) booleans[shown.name] = &shown;
  }
  const auto booleanNamed = [&](const std::string& name) {
    if (name == "true" || name == "false") return Value{Value::Kind::boolean, name == "true"};
    if (!booleans.contains(name))
      outputModel.fail("it belongs to another FlatZinc file, which shows " + quote(name), 0);
    return booleans.at(name)->values.front();
  };

  bool hidesAny = false;
  for (const OptionalBoolean& optional : model.optionals) {
    const std::string valueName = model.resolve(optional.value);
    const Value occurs = booleanNamed(model.resolve(optional.occurs));
    const Value value = booleanNamed(valueName);
    if (value.kind != Value::Kind::variable || used.contains(valueName)) continue;

    // What a user sees of the value is a new variable, which is false while the Boolean is absent.
    const Value seen{Value::Kind::variable, std::ssize(syntax.variables)};
    syntax.variables.push_back(
        {.name = optional.name, .domain = std::vector<Range>{{0, 1}}, .isBoolean = true});
    syntax.constraints.push_back({"bool_and", 0, {occurs, value, seen}});
    booleans.at(valueName)->isHidden = true;
    for (const std::int64_t number : {occurs.number, value.number})
      syntax.fingerprint = Random(syntax.fingerprint + number).next();
    hidesAny = true;
  }
  return hidesAny;
}

}  // namespace backtrack::flatzinc
