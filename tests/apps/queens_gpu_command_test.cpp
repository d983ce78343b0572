#include "support/shell.hpp"

#include <string>

namespace queens_gpu_command_test {

using testing::HasSubstr;

class GpuOption : public support::Shell {};

TEST_F(GpuOption, IsRefusedWhereAGpuWouldNotBeUsed) {
  expectRefusal("backtrack queens 8 --gpu", "only counts; add --count");
  expectRefusal("backtrack queens 8 --gpu --count --strategy bitmask", "cannot use a GPU");
  expectRefusal("backtrack queens 8 --gpu --count --toroidal", "only under the usual rules");
  expectRefusal("backtrack queens 29 --gpu --count", "takes N up to 28");
  expectRefusal("backtrack queens 8 --gpu --heat-map", "--heat-map cannot be used with --gpu");
  expectRefusal("backtrack queens 8 --gpu --count --compare", "--compare cannot be used with");
  expectRefusal("backtrack queens 8 --gpu --estimate", "all threads share the GPU");
  expectRefusal("echo 2 4 1 3 | backtrack queens --gpu --verify -", "--verify cannot be used with");
}

TEST_F(GpuOption, IsRefusedWithoutAGpuAndLeavesNoCheckpoint) {
  const std::string hidden = "CUDA_VISIBLE_DEVICES= backtrack queens 14 --count --gpu";
  expectRefusal(hidden + " --checkpoint c.json", "GPU");
  expectRefusal(hidden + " --unique", "GPU");
  EXPECT_EQ(out("ls"), "");
}

class CommandOnAGpu : public support::Shell {
 protected:
  void SetUp() override {
    const support::Ran ran = run("backtrack queens 4 --count --gpu");
    if (ran.exitCode == 2) GTEST_SKIP() << ran.err;
  }
};

TEST_F(CommandOnAGpu, GivesThePublishedCounts) {
  EXPECT_EQ(out("backtrack queens 20 --count --gpu"), "39029188884\n");
  EXPECT_EQ(out("backtrack queens 19 --count --gpu --unique"), "621012754\n");
  EXPECT_EQ(out("backtrack queens 8 --count --gpu --place b4 --place d5"), "2\n");
}

TEST_F(CommandOnAGpu, TakesTurnsWithTheCpuOnOneCheckpoint) {
  const std::string count = "backtrack queens 18 --count --checkpoint c.json";
  for (const char* part : {" --gpu --node-limit 500", " --node-limit 1000"}) {
    const support::Ran ran = run(count + part);
    EXPECT_EQ(ran.exitCode, 3);
    EXPECT_THAT(ran.err, HasSubstr("the node limit"));
  }
  EXPECT_EQ(out(count + " --gpu"), "666090624\n");
}

TEST_F(CommandOnAGpu, CountsAShardThatMergesWithThoseOfTheCpu) {
  out("backtrack queens 17 --count --shard 1/2 --checkpoint 1.json --gpu");
  out("backtrack queens 17 --count --shard 2/2 --checkpoint 2.json");
  EXPECT_EQ(out("backtrack merge 1.json 2.json"), "95815104\n");
}

}  // namespace queens_gpu_command_test
