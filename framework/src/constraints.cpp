// The constraint layer knows no problem type, so it is compiled once. It is one file so that the
// compiler can inline the kernel into the propagators.
#include <backtrack/constraints/kernel/domains.ipp>
#include <backtrack/constraints/kernel/holes.ipp>
#include <backtrack/constraints/kernel/network.ipp>
#include <backtrack/constraints/kernel/propagator.ipp>
#include <backtrack/constraints/kernel/scheduler.ipp>
#include <backtrack/constraints/kernel/slots.ipp>
#include <backtrack/constraints/model/comparison.ipp>
#include <backtrack/constraints/model/domain_grid.ipp>
#include <backtrack/constraints/model/expressions.ipp>
#include <backtrack/constraints/model/model.ipp>
#include <backtrack/constraints/model/reification.ipp>
#include <backtrack/constraints/model/sum.ipp>
#include <backtrack/constraints/model/wording.ipp>
#include <backtrack/constraints/propagators/all_different.ipp>
#include <backtrack/constraints/propagators/cardinality.ipp>
#include <backtrack/constraints/propagators/circuit.ipp>
#include <backtrack/constraints/propagators/cumulative.ipp>
#include <backtrack/constraints/propagators/inverse.ipp>
#include <backtrack/constraints/propagators/lex.ipp>
#include <backtrack/constraints/propagators/linear_sum.ipp>
#include <backtrack/constraints/propagators/no_overlap.ipp>
#include <backtrack/constraints/propagators/predicate.ipp>
#include <backtrack/constraints/propagators/regular.ipp>
#include <backtrack/constraints/propagators/table.ipp>
#include <backtrack/constraints/search/solver.ipp>
#include <backtrack/constraints/textbook/textbook_search.ipp>
