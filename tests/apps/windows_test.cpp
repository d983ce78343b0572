// The program for Windows, under Wine: there `backtrack` is that one, and $BUILD holds the other.
#include "support/shell.hpp"

#include <cstdlib>
#include <string>

namespace windows_test {

using testing::HasSubstr;

class Windows : public support::Shell {
 protected:
  void SetUp() override {
    if (std::getenv("BACKTRACK_STAND_INS") == nullptr) GTEST_SKIP() << "see `.ci/run windows`";
  }

  const std::string longCount =
      "backtrack queens 19 --count --strategy bitmask --checkpoint c --checkpoint-every 10ms "
      "--time-limit 20";
  const std::string untilSaved = "for i in {1..300}; do [[ -s c ]] || sleep 0.05; done; ";
};

TEST_F(Windows, TakesUtf8ArgumentsAndPaths) {
  write("地图 é.txt", "北京 上海\r\n");
  out("mkdir 结果; backtrack coloring '地图 é.txt' --output 结果/颜色.txt --checkpoint 结果/进度");
  EXPECT_EQ(read("结果/颜色.txt"), "2 colors\n北京: 1\n上海: 2\n");
  EXPECT_EQ(out("ls 结果; backtrack permutations 皇 é"), "进度\n颜色.txt\n皇 é\né 皇\n");
  expectRefusal("backtrack coloring '地图 é.txt' --output '地图 É.TXT'", "would overwrite");
  expectRefusal("backtrack queens 4 --output New --stats-file nEW", "the same file");
}

TEST_F(Windows, KnowsTheFilesBehindARedirection) {
  write("s", "1234\n3412\n2143\n432.\n");
  const std::string cmd = R"(cp "$BACKTRACK_STAND_INS"/../bin/backtrack.exe .; wine cmd /c )";
  EXPECT_THAT(run(cmd + "'backtrack sudoku s >>s'").err, HasSubstr("would overwrite the input"));
  EXPECT_THAT(run(cmd + "'backtrack sudoku - --output s <s'").err, HasSubstr("would overwrite"));
}

TEST_F(Windows, SavesAtCtrlC) {
  const support::Ran ran = run("{ " + untilSaved + "printf '\\3'; sleep 2; } | script -qec 'exec " +
                               longCount + " 2>err' /dev/null");
  EXPECT_EQ(ran.exitCode, 130);
  EXPECT_THAT(read("err"), HasSubstr("Stopped by a signal"));
  EXPECT_EQ(out("ls"), "c\nerr\n");
}

TEST_F(Windows, LocksACheckpointUntilItsRunIsKilledAndNeverShowsHalfAFile) {
  const support::Ran ran =
      run(longCount + " & " + untilSaved +
          "for i in {1..20}; do backtrack status c >/dev/null || echo torn; done; "
          "backtrack queens 19 --count --checkpoint c; echo $?; kill -KILL $!; wait; sleep 1; "
          "backtrack queens 19 --count --checkpoint c --node-limit 9; echo $?");
  EXPECT_EQ(ran.out, "2\n3\n");
  EXPECT_THAT(ran.err, HasSubstr("in use by another process"));
  EXPECT_THAT(ran.err, testing::Not(HasSubstr("cannot write")));
}

TEST_F(Windows, ShowsTheProgressBarOnAConsole) {
  EXPECT_THAT(
      run("script -qec 'backtrack queens 19 --count --strategy bitmask --time-limit 3' /dev/null")
          .out,
      HasSubstr("%"));
}

TEST_F(Windows, TradesCheckpointsWithLinux) {
  write("roads", "0 3 9 4 7 2\n5 0 1 8 2 6\n4 7 0 3 9 1\n8 2 6 0 5 3\n1 9 4 7 0 8\n6 3 2 1 5 0\n");
  for (const std::string search :
       {"queens 9 --node-limit 2500", "queens 14 --count --node-limit 30",
        "tsp roads --strategy remember --node-limit 9",
        "queens 12 --first --order restarts --strategy markers --node-limit 3"}) {
    const std::string relay =
        "rm -f c o; for i in {1..99}; do for program in backtrack $BUILD/bin/backtrack; do "
        "$program " +
        search +
        " --checkpoint c --output o 2>/dev/null && { ((i > 1)); exit; }; done; done; false";
    out(relay);
    EXPECT_EQ(read("o"), out("$BUILD/bin/backtrack " + search.substr(0, search.find(" --node"))));
  }
}

TEST_F(Windows, SaysThatItCannotStartMiniZinc) {
  write("m.mzn", "var 1..2: x;");
  expectRefusal("backtrack flatzinc m.mzn", "cannot run minizinc for you");
}

}  // namespace windows_test
