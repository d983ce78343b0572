#include "model_search.hpp"

#include <backtrack/constraints/textbook/textbook_search.hpp>

#include <utility>

namespace backtrack::cli {

Method searchModel(csp::Model model, csp::Heuristics heuristics, ModelPrinter printer,
                   const Layout& layout) {
  return search(csp::TextbookSearch(std::move(model), heuristics), std::move(printer), layout);
}

}  // namespace backtrack::cli
