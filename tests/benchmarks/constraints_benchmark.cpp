// The constraint layer against Gecode, and the coloring command on public graphs.
#include "suite.hpp"

#include <string>

#ifdef BACKTRACK_HAS_GECODE
#include <gecode/int.hh>
#include <gecode/search.hh>

#include <memory>
#endif

namespace {

#ifdef BACKTRACK_HAS_GECODE
/// The same model, tuned: fewest values first, with ties to the row nearest the middle.
class GecodeQueens : public Gecode::Space {
 public:
  explicit GecodeQueens(int n) : queens_(*this, n, 0, n - 1) {
    Gecode::distinct(*this, queens_, Gecode::IPL_VAL);
    Gecode::distinct(*this, Gecode::IntArgs::create(n, 0, 1), queens_, Gecode::IPL_VAL);
    Gecode::distinct(*this, Gecode::IntArgs::create(n, 0, -1), queens_, Gecode::IPL_VAL);
    Gecode::IntVarArgs middleFirst(n);
    for (int i = 0; i < n; ++i) middleFirst[i] = queens_[n / 2 + (i % 2 == 0 ? i / 2 : -1 - i / 2)];
    Gecode::branch(*this, middleFirst, Gecode::INT_VAR_SIZE_MIN(), Gecode::INT_VAL_MIN());
  }

  GecodeQueens(GecodeQueens& other) : Space(other) { queens_.update(*this, other.queens_); }
  Space* copy() override { return std::make_unique<GecodeQueens>(*this).release(); }

 private:
  Gecode::IntVarArray queens_;
};

suite::Reference queensReference() {
  return {"Gecode", [] {
            GecodeQueens root(13);
            Gecode::Search::Options options;
            options.c_d = 1;  // at this size, copying every node is faster than recomputing
            Gecode::DFS<GecodeQueens> search(&root, options);
            int solutions = 0;
            while (std::unique_ptr<GecodeQueens>(search.next())) ++solutions;
            suite::expect(solutions == 73'712);
          }};
}
#else
suite::Reference queensReference() { return suite::yardstick(); }
#endif

bool addConstraintJobs() {
  const std::string queens = "queens 13 --count --strategy csp";
  suite::add(queens, suite::program(queens + " --threads 1"), queensReference(), 7);
  for (const std::string graph : {"le450_5a.col", "myciel5.col", "queen8_8.col"}) {
    suite::add("coloring " + graph, [graph] {
      suite::program("coloring --threads 1 " + suite::dataFile("coloring/" + graph).string())();
    });
  }
  return true;
}

[[maybe_unused]] const bool added = addConstraintJobs();

}  // namespace
