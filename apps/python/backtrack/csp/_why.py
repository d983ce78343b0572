"""Why a model has no solution."""

from typing import Unpack

from .._arguments import shown
from .._options import Options, settings_of
from .._results import result_of, value_of
from ._model import Model


def why_unsolvable(model: Model, **options: Unpack[Options]) -> list[str] | None:
    """The names of constraints that cannot hold together, and of which none can be left out.

    It is None if the model has a solution. Each `require` and each `give` is a constraint, and
    those with the same name count as one. After `time_limit` or `node_limit` it raises `Stopped`,
    whose `partial` is None, or a list that cannot hold together but may be longer than it need be.
    """
    if not isinstance(model, Model):
        raise TypeError(f"why_unsolvable() takes a csp.Model, not {shown(model)}")
    settings = settings_of("why_unsolvable", options, {"time_limit", "node_limit", "seed"})
    outcome = model._engine_model().why(settings)
    names: list[str] | None = value_of(result_of(outcome, outcome.get("core")))
    return names
