// Runs a plan that has a tree.
#pragma once

#include "checkpoints/checkpointer.hpp"
#include "cluster/cluster.hpp"
#include "plan/plan.hpp"

namespace backtrack::cli {

/// The one place where the program compiles the runner.
Result<runtime::Answer> runJob(const runtime::Query& job, const Options& options,
                               runtime::Workers remote = {});

/// Counts, lists, optimizes or picks.
Outcome runSearch(const Plan& plan, Output& output, Checkpointer* checkpointer = nullptr,
                  Cluster* cluster = nullptr);

/// These return the exit code.
int runCheck(const Plan& plan, Output& output);
int runEstimate(const Plan& plan, Output& output);

}  // namespace backtrack::cli
