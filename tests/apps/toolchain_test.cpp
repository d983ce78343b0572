// The project as a consumer's compiler and build system meet it.
#include "support/shell.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace toolchain_test {

using testing::HasSubstr;
class Toolchain : public support::Shell {};

struct Mistake {
  const char* name;
  const char* members;
  const char* advice;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const Mistake& mistake, std::ostream* out) { *out << mistake.name; }

class ToolchainError : public Toolchain, public testing::WithParamInterface<Mistake> {};

TEST_P(ToolchainError, IsTheOnlyOneAndNamesTheFixInItsFirstLines) {
  write("problem.cpp", fmt::format(R"(#include <backtrack/calls.hpp>
    #define CANDIDATES std::vector<int> candidates() const;
    #define MOVES void apply(int); void undo(int);
    #define COMPLETE bool isComplete() const;
    #define SOUND CANDIDATES MOVES COMPLETE
    struct Mine {{ {} }};
    int main() {{ return backtrack::count(Mine{{}}).value > 0; }})",
                                   GetParam().members));
  EXPECT_NE(run(R"($CXX -std=c++20 -fsyntax-only -I "$SOURCE/framework/include" problem.cpp 2>log)")
                .exitCode,
            0);
  EXPECT_THAT(out("grep -v '^ \\|^In file' log | head -n 6"), HasSubstr(GetParam().advice))
      << read("log");
  EXPECT_EQ(out("grep -c 'error:' log"), "1\n") << read("log");
}

INSTANTIATE_TEST_SUITE_P(
    Toolchain, ToolchainError,
    testing::Values(
        Mistake{"NoCandidates", "MOVES COMPLETE",
                "add the public member `std::vector<Move> candidates"},
        Mistake{"NoIsComplete", "CANDIDATES MOVES",
                "add the public member `bool isComplete() const`"},
        Mistake{"CandidatesPrivate", "MOVES COMPLETE private: CANDIDATES", "make it public"},
        Mistake{"IsCompleteWithAParameter", "CANDIDATES MOVES bool isComplete(int) const;",
                "`isComplete()` cannot be called"},
        Mistake{"CandidatesNotConst", "std::vector<int> candidates(); MOVES COMPLETE",
                "must be const"},
        Mistake{"UndoOfAnotherType", "CANDIDATES COMPLETE void apply(int); void undo(std::string);",
                "`void undo(Move move)`"},
        Mistake{"AllowsNotConst", "SOUND bool allows(int);", "`bool allows(Move move) const`"},
        Mistake{"AllowsPrivate", "SOUND private: bool allows(int) const;", "must be public"},
        Mistake{"DescribeOverloaded", "SOUND int describe(); int describe(int, int);",
                "`std::string describe(Move move) const`"},
        Mistake{"SolutionAsAView", "SOUND std::string_view solution() const;", "T is no `view`"},
        Mistake{"BoundOfAnotherType", "SOUND int cost() const; double bound() const;",
                "the same T"},
        Mistake{"MovesLeftNotConst", "SOUND int movesLeft();", "`int movesLeft() const`"},
        Mistake{"StateKeyWithoutAHash", "SOUND struct K {}; K stateKey() const;", "`std::hash`"},
        Mistake{"ChecksOfAlone", "SOUND int checksOf(int) const;", "beside `conflictsOf`"},
        Mistake{"ExtendsCompleteAsAFunction", "SOUND bool extendsComplete() const;",
                "static constexpr bool extendsComplete"}),
    testing::PrintToStringParamName());

TEST_F(Toolchain, AnErrorInsideCandidatesIsNotReportedAsItsAbsence) {
  write("problem.cpp", R"(#include <backtrack/core.hpp>
    struct Mine {
      std::vector<int> v;
      auto candidates() const { return std::views::iota(0, v.size()); }
      void apply(int); void undo(int); bool isComplete() const;
    };
    int main() { return backtrack::count(Mine{}).value > 0; })");
  const auto ran =
      run(R"($CXX -std=c++20 -fsyntax-only -I "$SOURCE/framework/include" problem.cpp)");
  EXPECT_THAT(ran.err, HasSubstr("problem.cpp:4:"));
  EXPECT_THAT(ran.err, HasSubstr("both ends need the same type"));
  EXPECT_THAT(ran.err, testing::Not(HasSubstr("add the public member")));
}

TEST_F(Toolchain, OptionsWithTheCoreAloneGetOneErrorThatNamesTheHeader) {
  // Every member of Options, in its order.
  const std::string options = out(
      R"(sed -nE '/^struct Options/,/^};/s/^  [^/]* ([a-zA-Z]+)( =|\{).*/.\1 = {},/p' "$SOURCE/framework/include/backtrack/options.hpp")");
  ASSERT_THAT(options, testing::StartsWith(".threads = {},\n.timeLimit = {},\n"));
  write("options", options);
  write("problem.cpp", R"(#include <backtrack/core.hpp>
    struct Mine {
      std::vector<int> candidates() const; void apply(int); void undo(int);
      bool isComplete() const; int cost() const;
    };
    using namespace backtrack;
    auto total = count(Mine{}, {
    #include "options"
    }).value + countAs<double>(Mine{}, {.threads = 2, .shard = {1, 2}}).value;
    auto seen = forEach(Mine{}, [](const auto&) {}, {.threads = 2}).value;
    auto many = all(Mine{}, {.threads = 2}).value.size() + sample(Mine{}, 2, {.seed = 1}).value.size();
    auto one = first(Mine{}, {.threads = 2}).value && shortest(Mine{}, {.threads = 2}).value &&
               nth(Mine{}, 2, {.threads = 2}).value && best(Mine{}, {.threads = 2}).cost;)");
  run(R"($CXX -std=c++20 -fsyntax-only -I "$SOURCE/framework/include" problem.cpp 2>log)");
  const std::string errors = out("grep 'error:' log");
  EXPECT_THAT(errors, HasSubstr("#include <backtrack/backtrack.hpp>"));
  EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
}

TEST_F(Toolchain, TheFrameworkNeedsOnlyItsHeaders) {
  EXPECT_EQ(
      out(R"($CXX -std=c++20 -I "$SOURCE/framework/include" "$SOURCE/apps/examples/four_members.cpp" && ./a.out)"),
      "92\n");
}

TEST_F(Toolchain, TheCoreIncludesNothingAboutThreads) {
  EXPECT_THAT(
      out(R"(echo '#include <backtrack/core.hpp>' | $CXX -std=c++20 -I "$SOURCE/framework/include" -M -x c++ -)"),
      testing::AllOf(HasSubstr("loop.hpp"), testing::Not(testing::ContainsRegex(
                                                "/(thread|mutex|atomic|stop_token|chrono)[ \n]"))));
}

TEST_F(Toolchain, ABundleOfTheCoreIsSmallAndKeepsEveryCall) {
  write("p.cpp", R"(#include <iostream>
    using namespace std;
    const int N = 10, A = 3;
      # include "backtrack/core.hpp"  // typed as people do
    struct Steps {
      int at = 0, paid = 0;
      static constexpr bool extendsComplete = false;
      vector<int> candidates() const { return {1, A}; }
      bool allows(int step) const { return at + step <= N; }
      void apply(int step) { at += step, paid += step * step; }
      void undo(int step) { at -= step, paid -= step * step; }
      bool isComplete() const { return at == N; }
      int cost() const { return paid; }
      int bound() const { return paid; }
      int costSoFar() const { return paid; }
      int movesLeft() const { return (N - at) / A; }
      int stateKey() const { return at; }
    };
    int main() {
      using namespace backtrack;
      const Steps p;
      int B = 0;
      forEach(p, [&](const auto&) { ++B; });
      for (const auto& way : solutions(p)) B += way.size() > 0;
      cout << count(p).value << ' ' << countAs<long long>(p).value << ' ' << all(p).value.size() << ' ' << B
           << ' ' << *best(p).cost << ' ' << shortest(p).value->size() << ' ' << first(p).value->size()
           << ' ' << nth(p, 28).value->size() << ' ' << (count(p).statistics.hits > 0);
    })");
  out("backtrack bundle p.cpp >one.cpp && $CXX -std=c++20 -O2 -Wall -Wextra -Werror one.cpp");
  EXPECT_EQ(out("./a.out"), "28 28 28 56 10 4 10 4 1");
  EXPECT_LE(read("one.cpp").size(), read("p.cpp").size() + 38 * 1024);
}

TEST_F(Toolchain, AProgramMayDefineIntAsLongLong) {
  const std::string program = R"(#include <iostream>
    #define int long long
    #define endl '\n'
    MORE_MACROS
    #include <backtrack/core.hpp>
    struct Stairs {
      int left;
      std::vector<int> candidates() const { return {1, 2}; }
      bool allows(int step) const { return step <= left; }
      void apply(int step) { left -= step; }
      void undo(int step) { left += step; }
      bool isComplete() const { return left == 0; }
      int stateKey() const { return left; }
    };
    signed main() {
      const int ways = backtrack::count(Stairs{80}).value;
      std::cout << ways << endl;
    })";
  write("p.in", program);
  const std::string fibonacci81 = "37889062373143906\n";
  EXPECT_EQ(
      out(R"(sed /MORE_MACROS/d p.in >p.cpp && $CXX -std=c++20 -I "$SOURCE/framework/include" p.cpp && ./a.out)"),
      fibonacci81);

  // A bundle keeps every other macro of the program out of the framework too.
  const auto ran =
      run(R"(sed 's/MORE_MACROS/#define min(a, b) a < b ? a : b\n#define first x/' p.in |
                          backtrack bundle - | $CXX -std=c++20 -w -x c++ - && ./a.out)");
  EXPECT_EQ(ran.out, fibonacci81);
  EXPECT_EQ(ran.err, "");
}

TEST_F(Toolchain, ABundleTakesAnyHeaderOfTheFrameworkAndNoOther) {
  write("p.cpp", R"(#include <backtrack/backtrack.hpp>
    #include <backtrack/constraints.hpp>
    int main() {
      backtrack::csp::Model model;
      model.require(backtrack::csp::AllDifferent(model.variables("x", 4, 1, 4)));
      return static_cast<int>(backtrack::count(backtrack::csp::Solver(model), {.threads = 2}).value);
    })");
  const auto ran = run("backtrack bundle p.cpp | $CXX -std=c++20 -x c++ - && ./a.out");
  EXPECT_EQ(ran.exitCode, 24);
  EXPECT_THAT(ran.err, HasSubstr("many judges take less than 64 KB"));
  expectRefusal("backtrack bundle $SOURCE/apps/examples/bits.cpp",
                "'backtrack/cli.hpp' is no header of the framework");
  expectRefusal("echo 'int main() {}' | backtrack bundle -", "includes no header");
}

TEST_F(Toolchain, ACommandOfTheFirstReleaseStillRuns) {
  const auto ran = run("released_command 2 3 6 7 --target 7 --reuse --format jsonl --stats");
  EXPECT_EQ(ran.out, "[2,2,3]\n[7]\n");
  EXPECT_THAT(ran.err, HasSubstr("read by name"));
}

TEST_F(Toolchain, AUsersProgramLinksNoBuiltInProblem) {
  EXPECT_THAT(
      out(R"(nm -C "$BUILD/bin/prime_ring" | grep -oE 'PrimeRing|Queens|Sudoku|hwy::' | sort -u)"),
      "PrimeRing\n");
}

TEST_F(Toolchain, ThePrimeRingFitsInFortyLines) {
  EXPECT_LE(std::stoi(out(R"(wc -l <"$SOURCE/apps/examples/prime_ring.cpp")")), 40);
}

TEST_F(Toolchain, FindPackageFindsTheInstalledLibraries) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
    project(consumer CXX)
    find_package(backtrack 1.0 REQUIRED COMPONENTS pictures cli)
    add_executable(ring ring.cpp)
    target_link_libraries(ring PRIVATE backtrack::cli))");
  out(R"(set -e; cp "$SOURCE/apps/examples/prime_ring.cpp" ring.cpp
    cmake --install "$BUILD" --prefix "$PWD/prefix"
    cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    cmake --build build)");
  EXPECT_EQ(out("build/ring 10 --count; prefix/bin/backtrack queens 8 --count"), "96\n92\n");
  EXPECT_THAT(read("build/compile_commands.json"),
              testing::Not(testing::ContainsRegex("-march|-Wall")));
  EXPECT_THAT(read("prefix/share/man/man1/backtrack.1"), HasSubstr(".SS \\&queens"));
  EXPECT_THAT(read("prefix/share/bash-completion/completions/backtrack"), HasSubstr("complete -o"));
}

TEST_F(Toolchain, FetchContentBringsTheFrameworkWithoutBoostOrTests) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
    project(consumer CXX)
    include(FetchContent)
    FetchContent_Declare(backtrack GIT_REPOSITORY file://${CMAKE_SOURCE_DIR}/origin GIT_TAG main)
    FetchContent_MakeAvailable(backtrack)
    add_executable(queens queens.cpp)
    target_link_libraries(queens PRIVATE backtrack::framework))");
  out(R"(set -e; cp "$SOURCE/apps/examples/four_members.cpp" queens.cpp
    git init -q -b main origin
    tar -C "$SOURCE" --exclude node_modules -c CMakeLists.txt framework problems apps tests | tar -C origin -x
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm copy
    cmake -B build -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON
    cmake --build build)");
  EXPECT_EQ(out("build/queens; find build -name '*.o' | grep -v /framework/"),
            "92\nbuild/CMakeFiles/queens.dir/queens.cpp.o\n");
}

TEST_F(Toolchain, ThePackagesHoldAProgramThatRunsOutsideTheCheckout) {
  out(R"(set -e; cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD/made"
    tar -xzf made/*.tar.gz; dpkg-deb -x made/*.deb deb; mv backtrack-* 'moved here')");
  EXPECT_EQ(out("moved*/bin/backtrack queens 13 --count; deb/usr/bin/backtrack queens 13 --count"),
            "73712\n73712\n");
  for (const std::string prefix : {"deb/usr", "moved here"}) {
    EXPECT_THAT(out("MZN_SOLVER_PATH=$PWD/'" + prefix +
                    "'/share/minizinc/solvers "
                    "minizinc --solver backtrack $SOURCE/apps/examples/australia.mzn"),
                HasSubstr("WA = "));
  }
  EXPECT_THAT(out("dpkg-deb -f made/*.deb Depends"), HasSubstr("libfmt"));
  EXPECT_THAT(out("dpkg-deb -f made/*.deb Depends"), testing::Not(HasSubstr("mpi")));
  EXPECT_THAT(out("dpkg-deb -f made/*.deb Suggests"), HasSubstr("openmpi"));
  EXPECT_THAT(out("readelf -d deb/usr/bin/backtrack | grep PATH"),
              testing::ContainsRegex(R"(\[\$ORIGIN[^:]*\])"));
}

// With stand-ins for the tools, and none of GNU's own on the path. $BACKTRACK_BASH may name
// Bash 3.2.
TEST_F(Toolchain, OnMacOsTheScriptAsksHomebrewForWhatIsMissing) {
  write("setup",
        R"sh(set -e; mkdir -p tools brew/opt/{boost,cmake} copy/apps copy/build/release/{bin,user}
    cp "$SOURCE/run" copy; cp -r "$SOURCE/apps/packaging" copy/apps; ln -s copy/run link; touch 'my ring.cpp' m.mzn
    stand_in() { printf '#!/bin/sh\n%s\n' "$2" >"$1"; chmod +x "$1"; }
    stand_in tools/uname 'echo Darwin'
    stand_in tools/brew '[ "$1" = --prefix ] && echo "$PWD/brew" || echo "brew $*" >>log'
    stand_in tools/cmake 'echo "cmake $1 for ${CMAKE_PREFIX_PATH##*/}" >>log'
    stand_in tools/minizinc 'echo "$@"'
    stand_in copy/build/release/bin/backtrack-queens 'echo "$@"'
    stand_in 'copy/build/release/user/my ring' 'echo mine "$@"'
    for tool in basename cat dirname getconf grep mkdir readlink sed; do ln -s "$(command -v $tool)" tools; done
    shell=${BACKTRACK_BASH:-$BASH}; touch copy/build/release/CMakeCache.txt; PATH=$PWD/tools
    $shell link queens 8; $shell link 'my ring.cpp' 6; $shell link m.mzn)sh");
  EXPECT_EQ(out("source setup"), "queens 8\nmine 6\n--solver backtrack m.mzn\n");
  EXPECT_THAT(
      read("log"),
      testing::StartsWith("brew install ninja fmt nlohmann-json highway utf8proc\ncmake -S for "
                          "brew\ncmake --build for brew\n"));
}

TEST_F(Toolchain, ACompilerThatIsTooOldGetsOneLine) {
  const auto ran =
      run(R"(CXXFLAGS='-w -U__GNUC__ -D__GNUC__=11 -U__clang_major__ -D__clang_major__=15' \
      cmake -S "$SOURCE" -B build -G Ninja)");
  EXPECT_NE(ran.exitCode, 0);
  EXPECT_THAT(ran.err, HasSubstr("Backtrack needs GCC 12 or Clang 16: install g++-12 or later"));
}

}  // namespace toolchain_test
