// Every parser that this project wrote, with samples to start from. Whatever the input, a parser
// must return or throw std::invalid_argument. The fuzzer and a seeded test both use this table.
#pragma once

#include <string>
#include <vector>

namespace fuzzing {

struct Parser {
  std::string name;
  void (*parse)(const std::string& input);
  std::vector<std::string> samples;
};

// These two are the parser and the samples of the numbers that a queue or the learner stores.
void resumeFromWords(const std::string& input);
std::vector<std::string> storedWords();

const std::vector<Parser>& parsers();

}  // namespace fuzzing
