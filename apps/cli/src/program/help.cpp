#include "program/help.hpp"

#include "options/options.hpp"
#include "plan/strategies.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <span>

namespace backtrack::cli {
namespace {

struct Entry {
  std::string term;
  std::string meaning;
};

struct Section {
  std::string title;
  std::vector<Entry> entries;
};

Section optionSection(const std::string& title, const auto& options) {
  Section section{title, {}};
  for (const auto& option : options) {
    section.entries.push_back(
        {"--" + option.name + (option.value.empty() ? "" : ' ' + option.value), option.help});
  }
  return section;
}

std::vector<Section> ownSections(const Command& command) {
  Section strategies{"Strategies", {}};
  for (const std::string& name : strategyNames(command)) {
    constexpr std::array needs{"", "; needs --count", "; needs --first"};
    const StrategyInfo& info = command.strategies[findStrategy(command, name)];
    strategies.entries.push_back({name, info.summary +
                                            needs.at(static_cast<std::size_t>(info.finds)) +
                                            (info.seeded ? "; takes --seed" : "")});
  }
  return {optionSection("Options of " + command.about.name, command.about.options), strategies};
}

Section toolSection(const std::vector<Tool>& tools) {
  Section section{"Tools", {}};
  for (const Tool& tool : tools)
    section.entries.push_back({tool.name + ' ' + tool.arguments, tool.summary});
  return section;
}

std::string asText(const Section& section) {
  if (section.entries.empty()) return "";
  std::string text = fmt::format("\n{}:\n", section.title);
  for (const auto& [term, meaning] : section.entries) {
    text += fmt::format("  {:<22} {}\n", term, meaning);
  }
  return text;
}

/// Without the meanings.
std::string asTerms(const Section& section) {
  constexpr std::size_t width = 100;
  constexpr std::size_t titleWidth = 24;
  std::string text;
  std::string line = fmt::format("{:<{}}", "  " + section.title, titleWidth);
  for (const Entry& entry : section.entries) {
    if (line.size() + entry.term.size() + 2 > width) {
      text += line + '\n';
      line.assign(titleWidth, ' ');
    }
    line += line.size() == titleWidth ? " " : "  ";
    line += entry.term;
  }
  return text + line + '\n';
}

std::string examplesText(const std::string& invocation, const About& about) {
  std::string text = about.examples.empty() ? "" : "Examples:\n";
  for (const std::string& example : about.examples) {
    text += fmt::format("  {} {}\n", invocation, example);
  }
  return text +
         fmt::format("\nUsage: {} {} [OPTIONS]\n{}.\n", invocation, about.arguments, about.summary);
}

std::string roff(std::string text) {
  boost::replace_all(text, "\\", "\\e");
  boost::replace_all(text, "-", "\\-");
  boost::replace_all(text, "'", "\\(aq");
  return "\\&" + text;
}

std::string asRoff(const Section& section) {
  std::string text = section.entries.empty() ? "" : fmt::format(".PP\n{}:\n", roff(section.title));
  for (const auto& [term, meaning] : section.entries) {
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
  }
  return text;
}

std::string optionWords(const auto& options) {
  std::string words;
  for (const auto& option : options) words += " --" + option.name;
  return words;
}

}  // namespace

std::string commandHelp(const std::string& invocation, const Command& command, bool explainsAll) {
  const std::vector<OptionGroup> groups = sharedOptions(command.about);
  std::string text = examplesText(invocation, command.about) +
                     asText(optionSection(groups[0].title, groups[0].options));
  for (const Section& section : ownSections(command)) text += asText(section);
  if (!explainsAll) text += "\nMore options, which --help-all explains:\n";
  for (const auto& [title, options] : std::span(groups).subspan(1)) {
    const Section section = optionSection(title, options);
    text += explainsAll ? asText(section) : asTerms(section);
  }
  return text;
}

std::string toolHelp(const About& program, const Tool& tool) {
  return fmt::format("Usage: {} {} {}\n{}.\n\n{}\n", program.name, tool.name, tool.arguments,
                     tool.summary, tool.details);
}

std::string programHelp(const About& program, const std::vector<Command>& commands,
                        const std::vector<Tool>& tools) {
  Section problems{"Problems", {}};
  for (const Command& command : commands) {
    problems.entries.push_back(
        {command.about.name + ' ' + command.about.arguments, command.about.summary});
  }
  return examplesText(program.name, program) + asText(problems) + asText(toolSection(tools)) +
         fmt::format("\n`{} PROBLEM --help` shows a problem's strategies and options.\n",
                     program.name);
}

std::string manualPage(const About& program, const std::vector<Command>& commands,
                       const std::vector<Tool>& tools) {
  std::string page = fmt::format(
      ".TH {0} 1 \"\" \"{0} {1}\"\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n\\fB{0}\\fR {3} [OPTIONS]\n"
      ".SH PROBLEMS\n",
      program.name, BACKTRACK_VERSION, program.summary, program.arguments);
  for (const Command& command : commands) {
    const About& about = command.about;
    page += fmt::format(".SS {}\n{}.\n.PP\n.EX\n", roff(about.name + ' ' + about.arguments),
                        roff(about.summary));
    for (const std::string& example : about.examples) {
      page += roff(fmt::format("{} {} {}\n", program.name, about.name, example));
    }
    page += ".EE\n";
    for (const Section& section : ownSections(command)) page += asRoff(section);
  }
  page += ".SH TOOLS\n";
  for (const Tool& tool : tools) {
    page += fmt::format(".SS {}\n{}.\n.PP\n{}\n", roff(tool.name + ' ' + tool.arguments),
                        roff(tool.summary), roff(tool.details));
  }
  page += ".SH OPTIONS\n";
  for (const auto& [title, options] : sharedOptions())
    page += asRoff(optionSection(title, options));
  return page + ".SH EXIT STATUS\n" +
         asRoff({"The exit code is",
                 {{"0", "Did what was asked, also when there is no solution"},
                  {"1", "--check, --verify or --compare found a fault"},
                  {"2", "Bad usage or bad input"},
                  {"3", "Stopped by a time, node, memory or value limit"},
                  {"4", "Could not write, ran out of memory, or another failure"},
                  {"128 + signal", "Stopped by a signal, after saving any checkpoint"}}});
}

std::string bashCompletion(const About& program, const std::vector<Command>& commands,
                           const std::vector<Tool>& tools) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += command.about.name + ' ';
    cases +=
        fmt::format("    {}) own='{}' strategies='{}' ;;\n", command.about.name,
                    optionWords(command.about.options), fmt::join(strategyNames(command), " "));
  }
  for (const Tool& tool : tools) names += tool.name + ' ';
  std::string shared;
  for (const OptionGroup& group : sharedOptions()) shared += optionWords(group.options);
  return fmt::format(R"(_{0}() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
  local own='' strategies='' words=''
  case ${{COMP_WORDS[1]}} in
{1}  esac
  if ((COMP_CWORD == 1)); then
    words='{2}--help --version'
  elif [[ $previous == --strategy ]]; then
    words=$strategies
  elif [[ $previous == --format ]]; then
    words='{3}'
  elif [[ $previous == --order ]]; then
    words='{5}'
  elif [[ $current == -* ]]; then
    words="$own{4}"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _{0} {0}
)",
                     program.name, cases, names, fmt::join(formatNames, " "), shared,
                     fmt::join(orderNames, " "));
}

}  // namespace backtrack::cli
