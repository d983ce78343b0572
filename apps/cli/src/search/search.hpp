// Runs a plan.
#pragma once

#include "checkpoints/checkpointer.hpp"
#include "cluster/cluster.hpp"
#include "plan/plan.hpp"

namespace backtrack::cli {

/// Counts, lists, optimizes or picks.
Outcome runSearch(const Plan& plan, Output& output, Checkpointer* checkpointer = nullptr,
                  Cluster* cluster = nullptr);

/// Runs a direct method. One that is a job gets progress and a checkpoint, too.
Outcome runMethod(const Plan& plan, Output& output, Checkpointer* checkpointer);

/// These return the exit code.
int runCheck(const Plan& plan, Output& output);
int runEstimate(const Plan& plan, Output& output);

}  // namespace backtrack::cli
