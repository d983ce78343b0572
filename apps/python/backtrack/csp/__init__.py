"""State a problem as variables and constraints. Every call of `backtrack` takes the model.

    model = csp.Model()
    x, y = model.variable("x", 1, 9), model.variable("y", 1, 9)
    model.require(3 * x + 2 * y == 20)
    solution = backtrack.first(model)
    solution[x]

Logic is `&`, `|` and `~`, around comparisons in parentheses.
"""

from ._expressions import (
    Condition,
    Expression,
    Variable,
    all_of,
    any_of,
    count,
    element,
    implies,
    max,
    min,
    sum,
)
from ._globals import (
    Constraint,
    all_different,
    cardinality,
    circuit,
    cumulative,
    inverse,
    lex,
    no_overlap,
    predicate,
    regular,
    table,
)
from ._model import Model, Solution
from ._why import why_unsolvable

__all__ = [
    "Condition",
    "Constraint",
    "Expression",
    "Model",
    "Solution",
    "Variable",
    "all_different",
    "all_of",
    "any_of",
    "cardinality",
    "circuit",
    "count",
    "cumulative",
    "element",
    "implies",
    "inverse",
    "lex",
    "max",
    "min",
    "no_overlap",
    "predicate",
    "regular",
    "sum",
    "table",
    "why_unsolvable",
]
