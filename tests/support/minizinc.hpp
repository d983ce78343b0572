// Fixtures for tests that run MiniZinc, in a folder with the models of tests/fixtures/models.
#pragma once

#include "shell.hpp"

#include <cstdlib>
#include <string>

namespace support {

class MiniZinc : public Shell {
 protected:
  MiniZinc() { out("cp $SOURCE/tests/fixtures/models/* ."); }

  void compile(const std::string& name) const {
    out(minizinc + "--compile --output-mode dzn " + name + ".mzn");
  }

  const std::string solverPath = "MZN_SOLVER_PATH=$BUILD/share/minizinc/solvers ";
  const std::string minizinc = solverPath + "minizinc --solver backtrack ";
  const std::string flatzinc = solverPath + "backtrack flatzinc ";
};

/// That of the npm package; see `.ci/run`.
class CurrentMiniZinc : public MiniZinc {
 protected:
  void SetUp() override {
    if (std::getenv("BACKTRACK_CURRENT_MINIZINC") == nullptr)
      GTEST_SKIP() << "see `.ci/run current_minizinc`";
  }

  void compileAnew(const std::string& files) const {
    out("node $SOURCE/tests/minizinc/compile.cjs $BUILD/share " + files);
  }
};

}  // namespace support
