// The checker and the estimator, compiled once.
#include <backtrack/checking/checker.ipp>
#include <backtrack/checking/estimator.ipp>

namespace backtrack::checking {

template CheckReport check<>(const runtime::DescribedState&, const Options&);
template Result<Estimate> estimate<>(const runtime::Query&, const Options&);

}  // namespace backtrack::checking
