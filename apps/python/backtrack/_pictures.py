"""A search as a trace, a tree or a page. Each shows itself in a notebook, and can be saved."""

import html
import os
from collections.abc import Callable, Mapping
from typing import Any, Unpack

from . import _engine
from ._arguments import flag, integer, text
from ._calls import question_of
from ._options import FOR_WATCHING, Options, settings_of
from ._prepared import prepare, python_wording, refuse_idle_seed

_Call = Callable[..., Any]

# A notebook stores all that it shows, so it gets only the start of a long trace.
_MOST_LINES_SHOWN = 2000
_LONGEST_LINE_SHOWN = 500


class _Picture:
    """It keeps a copy of the problem, and searches that again for each further format."""

    _kind: str
    _formats: tuple[str, ...]

    def __init__(
        self,
        problem: object,
        call: _Call | None,
        k: int | None,
        options: Mapping[str, Any],
        **looks: Any,
    ) -> None:
        question = None if call is None else question_of(call)
        if question and question.lists_ties:
            raise TypeError(f"{question.name}() is two searches, so it has no one picture")
        own_options = question.own_options - {"shard"} if question else frozenset()
        settings = settings_of(self._kind, options, FOR_WATCHING | own_options)
        settings["threads"] = 1
        self._prepared = prepare(problem, settings)
        if question:
            question.settle(settings, () if k is None else (k,))
            question.require_fit(self._prepared, settings)
            settings["goal"] = question.goal
        elif k is not None:
            raise TypeError("k= goes with the calls nth and sample")
        else:
            refuse_idle_seed(self._prepared, settings)
        title = looks.pop("title", None)
        self._title = self._prepared.name if title is None else text("title", title)
        self._settings = {**settings, **looks, "heading": self._title}
        self._texts: dict[str, str] = {}
        self.notes: list[str] = []
        """A sentence for each thing that the picture leaves out."""
        self._text_as(self._formats[0])

    def _text_as(self, extension: str) -> str:
        if extension not in self._texts:
            kind = self._kind + extension
            with python_wording():
                picture, notes = _engine.draw(self._prepared.subject, kind, self._settings)
            if not self._texts:
                self.notes = notes
            self._texts[extension] = picture
        return self._texts[extension]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture in the format that the file's extension names."""
        extension = os.path.splitext(path)[1].lower()
        if extension not in self._formats:
            endings = " or ".join(self._formats)
            raise ValueError(f"the file's name must end in {endings}, unlike {os.fspath(path)}")
        picture = self._text_as(extension)
        with open(path, "w", encoding="utf-8", newline="\n") as file:
            file.write(picture)


class Trace(_Picture):
    """Every step of a search, a line for each. It is saved as .txt or .jsonl."""

    _kind = "trace"
    _formats = (".txt", ".jsonl")

    def __str__(self) -> str:
        return self._text_as(".txt") + "".join(f"{note}\n" for note in self.notes)

    def __repr__(self) -> str:
        lines = self._text_as(".txt").splitlines()
        shown = [line[:_LONGEST_LINE_SHOWN] for line in lines[:_MOST_LINES_SHOWN]]
        if shown != lines:
            shown.append(f"This is cut short. save() writes all {len(lines):,} lines.")
        return "\n".join(shown + self.notes)

    def _repr_html_(self) -> str:
        style = "max-height: 30em; overflow: auto; white-space: pre"
        return f'<pre style="{style}">{html.escape(repr(self))}</pre>'


class Tree(_Picture):
    """A drawing of the search tree. It prints as text, and is saved as .svg, .txt or .dot."""

    _kind = "tree"
    _formats = (".svg", ".txt", ".dot")

    def __repr__(self) -> str:
        return self._text_as(".txt").rstrip("\n")

    def _repr_svg_(self) -> str:
        return self._text_as(".svg")


class Explorer(_Picture):
    """A page that steps through the search, and needs no network. It is saved as .html."""

    _kind = "explore"
    _formats = (".html", ".htm")

    def __repr__(self) -> str:
        return (
            f"<The explorer of {self._title}. It shows itself in a trusted notebook; "
            'elsewhere, save("search.html") and open that file.>'
        )

    def _repr_html_(self) -> str:
        # A frame has its own scripts, styles and keys. Its sandbox keeps it out of the notebook.
        # Below the least width, the page would take the layout that is meant for phones.
        page = html.escape(self._text_as(".html"))
        style = "width: 100%; min-width: 824px; height: 640px; border: 1px solid #8886"
        return (
            f'<div style="overflow-x: auto"><iframe title="{html.escape(self._title)}" '
            f'sandbox="allow-scripts allow-downloads" style="{style}; box-sizing: border-box" '
            f'srcdoc="{page}"></iframe></div>'
        )


def trace(
    problem: object, call: _Call | None = None, k: int | None = None, **options: Unpack[Options]
) -> Trace:
    """The steps of a search: of `call`, such as `backtrack.first`, or else of `best` if the problem
    has a cost and of `solutions` if not. It ends after 100,000 tries or 10 s, and says so."""
    return Trace(problem, call, k, options)


def tree(
    problem: object,
    call: _Call | None = None,
    k: int | None = None,
    *,
    title: str | None = None,
    max_boxes: int = 500,
    max_depth: int = 100_000,
    hide_rejected: bool = False,
    **options: Unpack[Options],
) -> Tree:
    """The tree of a search, with the problem's `view()` in each box. `call` is as for `trace`."""
    return Tree(
        problem,
        call,
        k,
        options,
        title=title,
        max_boxes=integer("max_boxes", max_boxes, 1, 1_000_000),
        max_depth=integer("max_depth", max_depth, 0, 100_000),
        hide_rejected=flag("hide_rejected", hide_rejected),
    )


def explore(
    problem: object,
    call: _Call | None = None,
    k: int | None = None,
    *,
    title: str | None = None,
    hide_rejected: bool = False,
    **options: Unpack[Options],
) -> Explorer:
    """A page on which to step through a search. `call` is as for `trace`."""
    hides = flag("hide_rejected", hide_rejected)
    return Explorer(problem, call, k, options, title=title, hide_rejected=hides)
