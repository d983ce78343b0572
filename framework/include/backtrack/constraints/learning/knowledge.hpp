// All that the learner carries from one epoch into the next. Its facts and clauses follow from the
// model and the cost to beat, and so they hold whichever propagators have found them.
#pragma once

#include <backtrack/constraints/learning/clauses.hpp>
#include <backtrack/constraints/learning/searcher.hpp>
#include <backtrack/constraints/learning/words.hpp>

#include <bit>
#include <cstdint>
#include <vector>

namespace backtrack::csp {

/// How the learner's search has gone so far.
struct Pace {
  static constexpr std::uint64_t always = 1 << 20;

  std::uint64_t conflicts = 0;
  std::uint64_t restarts = 0;
  std::uint64_t conflictsAtRestart = 0;
  Value stride = 0;  ///< by how much the next descent tries to beat the best cost
  std::uint64_t skipRate = always / 4;  ///< how often its recent jumps have skipped a level

  void noteJump(bool skipsLevel) {
    constexpr std::uint64_t memory = 2048;  // jumps
    skipRate -= skipRate / memory;
    if (skipsLevel) skipRate += always / memory;
  }
};

struct Knowledge {
  struct KnownAtom {
    Atom atom;
    double activity;
    bool phase;
  };

  Pace pace{};
  std::uint64_t encoding = 0;  ///< the fingerprint of the one whose Booleans the atoms may name
  Incumbent guide{};  ///< the best solution, whose values are tried first; at first it has none
  std::vector<Atom> facts{};
  std::vector<KnownAtom> atoms{};
  ClauseList clauses{};  ///< their literals number those atoms

  // Checkpoints store these words, so their layout must not change.

  void save(WordWriter& writer) const {
    writer.number(pace.conflicts);
    writer.number(pace.restarts);
    writer.number(pace.conflictsAtRestart);
    writer.value(pace.stride);
    writer.number(pace.skipRate);
    writer.number(encoding);
    writer.value(guide.cost);
    writer.list<Value>(guide.values);
    writer.number(facts.size());
    for (const Atom fact : facts) writer.atom(fact);
    writer.number(atoms.size());
    for (const KnownAtom& known : atoms) {
      writer.atom(known.atom);
      writer.number(std::bit_cast<std::uint64_t>(known.activity));
      writer.number(known.phase ? 1 : 0);
    }
    for (ClauseList::Ref clause = 0; clause != clauses.end(); clause = clauses.after(clause)) {
      writer.number(clauses.size(clause));
      for (const Lit lit : clauses.literals(clause)) writer.number(codeOf(lit));
      writer.number(clauses.glue(clause));
      writer.number(clauses.lastUse(clause));
    }
    writer.number(0);  // in the place of a clause's size
  }

  static Knowledge restored(WordReader& reader) {
    const auto word = [&] { return static_cast<std::uint32_t>(reader.number()); };
    Knowledge read{.pace = {reader.number(), reader.number(), reader.number(), reader.value(),
                            reader.number()}};
    read.encoding = reader.number();
    read.guide.cost = reader.value();
    for (const Value value : reader.values()) read.guide.values.push_back(value);
    read.facts.resize(reader.count());
    for (Atom& fact : read.facts) fact = reader.atom();
    read.atoms.resize(reader.count());
    for (KnownAtom& known : read.atoms)
      known = {reader.atom(), std::bit_cast<double>(reader.number()), reader.flag()};
    std::vector<Lit> literals(reader.count());
    while (!literals.empty()) {
      for (Lit& lit : literals)
        lit = Lit{static_cast<std::uint32_t>(reader.below(2 * read.atoms.size()))};
      const std::uint32_t glue = word();
      read.clauses.add(literals, glue, word());
      literals.resize(reader.count());
    }
    return read;
  }
};

}  // namespace backtrack::csp
