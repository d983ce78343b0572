#include "support/readings.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace knapsack_file_test {

using backtrack::unscale;
using support::knapsackIn;
using testing::HasSubstr;

TEST(KnapsackReader, ScalesDecimalsToWholeNumbers) {
  EXPECT_EQ(knapsackIn("3 10\n1.5 .25\n2 3.10\n1.5e2 25e-3\n"), "10: 1.5/0.25 2/3.1 150/0.025");
  EXPECT_EQ(unscale(1000, 2), "10");
  EXPECT_EQ(unscale(5, 2), "0.05");
  EXPECT_EQ(unscale(0, 0), "0");
}

TEST(KnapsackReader, ReadsAFileHoweverItWasSaved) {
  for (const char* text :
       {"\uFEFF3\t9\r\n1\t2\r\n\r\n3\t4\r\n5\t6",
        "Instance 7\n3;9\nValue;Weight\n1;2\n;\n3;4\n5;6\n",
        "\"3\",\"9\"\n1,2 # a tent\n3.0,4\n5,6\n1 0 1\n",
        "capacity n\n9 3\nweight (kg) profit\n2 1\n4 3\n6 5", "n = 3\nW = 9\n1 2\n3 4\n5 6",
        "3 9\n# weight value\n2 1\n4 3\n6 5", "3 9\n[(1, 2), (3, 4), (5, 6)]",
        "Capacity: 9\n,cost,value\n0,2,1\n1,4,3\n2,6,5",
        "weight,cost\n2,1\n4,3\n6,5\ncapacity,9"}) {
    EXPECT_EQ(knapsackIn(text), "9: 1/2 3/4 5/6") << text;
  }
}

TEST(KnapsackReader, KeepsTheNamesOfTheItems) {
  for (const char* text :
       {"2 9\nsleeping bag 1 2\nmap 3 4", "2 9\nweight value\nsleeping bag 2 1\nmap 4 3",
        "2,9,,\nid,Wert,Item,Gewicht\n7,1,sleeping bag,2\n8,3,map,4\nTotal,4,,6"}) {
    EXPECT_EQ(knapsackIn(text), "9: sleeping bag=1/2 map=3/4") << text;
  }
}

TEST(KnapsackReader, TakesTheOrderAndTheCapacityThatItIsGiven) {
  EXPECT_EQ(knapsackIn("2 9\n1 2\n3 4", {.columns = "weight,value"}), "9: 2/1 4/3");
  EXPECT_EQ(knapsackIn("1 9\n1 20", {.columns = "value,weight"}), "9: 1/20");
  EXPECT_EQ(knapsackIn("Trip 2\nitem,weight,value\nmap,1,2", {}, "2.5"), "2.5: map=2/1");
  EXPECT_THAT(knapsackIn("2 9\n1 2\n3 4", {}, "9"), HasSubstr("may be `n capacity` or an item"));
  EXPECT_THAT(knapsackIn("1 9\n1 2", {.columns = "weight,color"}), HasSubstr("not 'color'"));
}

TEST(KnapsackReader, NamesTheLineAndTheCauseOfAFault) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "f: there is no line `n capacity`"},
           {"item,weight,value\nmap,1,2", "or give --capacity"},
           {"2000000000 5\n", "f:1: the number of items must be a whole number from 0 to 1000000"},
           {"3 9\n1 2\n3 4\n0 1 1\n",
            "f:1: this line gives the number of items as 3, but there are 2"},
           {"1 9\n1 2\n3 4\n", "f:1: this line gives the number of items as 1, but there are 2"},
           {"1 9\n1 5 2\n", "f:2: expected the 2 numbers `value weight`, but found 3"},
           {"1 9\nfoo bar\n1 2\n", "f:2: these headings do not name a weight and a value"},
           {"1 9\nweight,volume,value\n1,2,3\n", "f:2: these headings do not name one weight"},
           {"1 9\nweight,year\n1,2\n", "f:2: these headings do not name one weight"},
           {"# each line has a weight and a value\n1 9\n1 2",
            "f:1: this line names the weight first"},
           {"2 9\nweights 1 2\nvalues 3 4", "f:2: this row has all of the weights or values"},
           {"1 9\nweight,value,qty\n1,2,3\n", "f:2: each item is taken once"},
           {"2 9\nitem,weight,value\nmap,,2\nrope,1,2", "f:3: a weight must be a number"},
           {"Capacity 9\nitem,weight,value\nmap,?,?\nrope,1,2", "f:3: a value must be a number"},
           {"Capacity 9", "there are no items"},
           {"1 9\n1 -2\n", "f:2: a weight must be a number of at least 0"},
           {"1 9\n99999999999999999999 2\n", "more digits than the limit"},
           {"1 900\n1 0.30000000000000004\n", "round them"}}) {
    EXPECT_THAT(knapsackIn(text), HasSubstr(message)) << text;
  }
}

}  // namespace knapsack_file_test
