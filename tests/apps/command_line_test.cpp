#include "support/shell.hpp"

#include <nlohmann/json.hpp>

namespace command_line_test {

using testing::HasSubstr;
using testing::StartsWith;
using Json = nlohmann::json;
class CommandLine : public support::Shell {};

TEST_F(CommandLine, PrintsEachFormat) {
  EXPECT_EQ(out("backtrack queens 4"), ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
  EXPECT_EQ(out("backtrack queens n = 4 --format json"),
            R"([[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]])"
            "\n");
  EXPECT_EQ(out("backtrack queens 8 --first --format compact"), "1 5 8 6 3 7 2 4\n");
  EXPECT_EQ(out("backtrack queens 3 --format json"), "[]\n");
  EXPECT_EQ(out("backtrack queens 0 --format json"), "[[]]\n");
  EXPECT_EQ(out("backtrack permutations 1 1 2 --format json"), "[[1,1,2],[1,2,1],[2,1,1]]\n");
  EXPECT_EQ(out("backtrack permutations a b --format jsonl"), "[\"a\",\"b\"]\n[\"b\",\"a\"]\n");
  EXPECT_EQ(out("backtrack subsets 'nums = [1,2,2]' --format json"),
            "[[],[1],[1,2],[1,2,2],[2],[2,2]]\n");
  EXPECT_EQ(out("backtrack subsets 1..3 --strategy include-exclude --format json"),
            "[[],[1],[2],[1,2],[3],[1,3],[2,3],[1,2,3]]\n");
}

TEST_F(CommandLine, ReadsItemsHoweverTheyAreTyped) {
  for (const std::string items : {"-1 0 1", "-1,0,1", "'[-1, 0, 1]'", "nums = [-1,0,1]", "-1..1",
                                  "-1，0，1", "'{-1; 0..1}'", R"(- <<<$'-1\r\n0\n\n1')"}) {
    EXPECT_EQ(out("backtrack permutations --first --format json " + items), "[[-1,0,1]]\n")
        << items;
  }
  EXPECT_EQ(out("backtrack permutations [] --format json"), "[[]]\n");
  EXPECT_EQ(out("backtrack permutations 007 1 --first --format jsonl"), "[\"007\",\"1\"]\n");
  EXPECT_EQ(out(R"(backtrack subsets '["a b", "c,d"]' --size 2 --format jsonl)"),
            "[\"a b\",\"c,d\"]\n");
  EXPECT_THAT(run("backtrack permutations abc").err, HasSubstr("'abc' is one item"));
}

TEST_F(CommandLine, KeepsItemsPlainTextInJson) {
  const auto printed =
      out(R"(backtrack permutations '</script>' '"' 'a&b' =1+1 皇后 '\' --first --format json)");
  EXPECT_EQ(Json::parse(printed)[0], (Json{"</script>", "\"", "a&b", "=1+1", "皇后", "\\"}));
}

TEST_F(CommandLine, CountsByFormulaUnlessATreeIsNeeded) {
  EXPECT_EQ(out("backtrack permutations 1..25 --count --stats-file s.json"),
            "15511210043330985984000000\n");
  EXPECT_THAT(
      read("s.json"),
      HasSubstr(R"("formula","status":"exhausted","solutions":15511210043330985984000000,)"));
  EXPECT_THAT(run("backtrack subsets 1..5 --count --stats").err, StartsWith("strategy   extend"));
  EXPECT_EQ(out("backtrack subsets 1..5 --count --checkpoint c.json"), "32\n");
  EXPECT_EQ(run("backtrack permutations 1..200000 --count --time-limit 0.01").exitCode, 3);
}

TEST_F(CommandLine, GivesTheSameBytesOnAnyNumberOfThreads) {
  for (const std::string search :
       {"queens 11", "subsets 1..16 --format json", "permutations 1..12 --limit 50000"}) {
    const std::string onThreads =
        "set -o pipefail; threads() { backtrack " + search + " --threads $1 | cksum; }; threads ";
    EXPECT_EQ(out(onThreads + '2'), out(onThreads + '1')) << search;
    EXPECT_EQ(out(onThreads + '8'), out(onThreads + '1')) << search;
  }
}

TEST_F(CommandLine, ReportsTheTextbookCounters) {
  const auto ran = run("backtrack queens 8 --count --stats --stats-file s.json");
  EXPECT_THAT(ran.err, HasSubstr("nodes      2,057\ntried      15,720\ndead ends  644\n"));
  EXPECT_THAT(ran.err, HasSubstr("A node is "));
  Json file = Json::parse(read("s.json"));
  EXPECT_EQ(file.erase("seconds"), 1U);
  EXPECT_EQ(file, Json::parse(R"({"strategy":"markers","status":"exhausted","solutions":92,
      "nodes":2057,"tried":15720,"deadEnds":644,"profile":[1,8,42,140,344,568,550,312,92]})"));
  EXPECT_THAT(run("backtrack queens 8 --first --stats").err,
              HasSubstr("nodes      114\ntried      876\n"));
  EXPECT_EQ(out("backtrack permutations 1..999 --first --stats 2>&1 | grep -c '#'"), "50\n");
}

TEST_F(CommandLine, RefusesBadUsageInOneLine) {
  expectRefusal("backtrack queens -1", "not '-1'");
  expectRefusal("backtrack queens abc", "not 'abc'");
  expectRefusal("backtrack queens 99999999999999999999", "whole number");
  expectRefusal("backtrack queens", "N is missing");
  expectRefusal("backtrack queens 29 --count", "28");
  expectRefusal("backtrack queens 33 --strategy bitmask", "32");
  expectRefusal("backtrack queens 8 --threads 0", "--threads must be");
  expectRefusal("backtrack queens 8 --count --first", "either --count or --first");
  expectRefusal("backtrack queens 8 --coun", "did you mean --count?");
  expectRefusal("backtrack queens 8 -count", "did you mean --count?");
  expectRefusal("backtrack queen 8", "did you mean queens?");
  expectRefusal("backtrack queens 8 --strategy bitmsk", "did you mean bitmask?");
  expectRefusal("backtrack queens 8 --format jsno", "did you mean json?");
  expectRefusal("backtrack queens 8 --limit 2 --limit 3", "twice");
  expectRefusal("backtrack queens 8 --output", "--output needs its FILE");
  expectRefusal("backtrack queens 8 --limit=", "--limit needs its K");
  expectRefusal("backtrack queens 8 --count=3", "--count takes no value");
  expectRefusal("backtrack queens 8 --%prefix%=", "unknown option '--%prefix%'");
  expectRefusal("backtrack queens 8 --%original_token%=", "unknown option '--%original_token%'");
  expectRefusal("backtrack queens 8 --time-limit soon", "such as 90");
  expectRefusal("backtrack queens 8 --seed 1", "no random choices");
  expectRefusal("backtrack queens 8 --output a --stats-file ./a", "same file");
  expectRefusal("backtrack subsets 1..3 --strategy formula", "add --count");
  expectRefusal("backtrack subsets 1..3 --strategy formula --count --node-limit 5",
                "no search tree");
  expectRefusal("backtrack subsets 1..99999999999", "limit of 1,000,000 items");
  expectRefusal("backtrack subsets -", "there are no items");
  expectRefusal("backtrack subsets [1,[2]]", "flat list");
  expectRefusal("backtrack subsets $'caf\\xE9' b", "UTF-8");
}

TEST_F(CommandLine, LeavesTheOutputFileAloneWhenItRefuses) {
  write("kept.txt", "precious");
  expectRefusal("backtrack queens 33 --strategy bitmask --output kept.txt", "32");
  EXPECT_EQ(read("kept.txt"), "precious");
}

TEST_F(CommandLine, ExitsWithFourWhenItCannotWrite) {
  for (const std::string tail : {"> /dev/full", "--count > /dev/full", "--output /dev/full",
                                 "--output no/such/folder", "--count --stats-file /dev/full"}) {
    const auto ran = run("backtrack queens 10 " + tail);
    EXPECT_EQ(ran.exitCode, 4) << tail;
    EXPECT_THAT(ran.err, HasSubstr("cannot write"));
  }
}

TEST_F(CommandLine, EndsQuietlyAtAClosedPipe) {
  const auto ran = run("trap '' PIPE; backtrack permutations 1..30 | head -n 1");
  EXPECT_THAT(ran.out, StartsWith("1 2 3 4"));
  EXPECT_EQ(ran.err, "");
}

TEST_F(CommandLine, ExplainsItself) {
  EXPECT_THAT(out("backtrack --help"), HasSubstr("permutations ITEMS"));
  EXPECT_THAT(out("backtrack subsets --help"), StartsWith("Examples:\n  backtrack subsets 1 2 3"));
  EXPECT_THAT(out("backtrack --version"), StartsWith("backtrack 2."));
  EXPECT_THAT(out("backtrack --manual-page"), HasSubstr("\\-\\-checkpoint\\-every D"));
  EXPECT_EQ(
      out("source <(backtrack --bash-completion); COMP_WORDS=(backtrack subsets --strategy in); "
          "COMP_CWORD=3; _backtrack; echo \"${COMPREPLY[@]}\""),
      "include-exclude\n");
}

TEST_F(CommandLine, ServesAProgramOfOneLine) {
  EXPECT_EQ(out("for n in 6 8 10 12; do prime_ring $n --count; done"), "2\n4\n96\n1024\n");
  EXPECT_EQ(out("prime_ring 6 --format json"), "[[1,4,3,2,5,6],[1,6,5,2,3,4]]\n");
  EXPECT_THAT(out("prime_ring 8 --check"), StartsWith("No fault found."));
  EXPECT_THAT(out("prime_ring 8 --estimate"), HasSubstr("on 1 thread\n"));
  EXPECT_EQ(out("for i in 1 2; do prime_ring 10 --count --shard $i/2 --checkpoint $i; done; "
                "backtrack merge 1 2"),
            "96\n");
  expectRefusal("prime_ring 6 7", "whole number");
  expectRefusal("prime_ring", "expected N");
}

}  // namespace command_line_test
