"""Carry a learner's answers and added cells from an old notebook into the new ones."""

import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from course_tools.sections import headings
from course_tools.start.origins import STAMP, Origin, digest, trace
from course_utils.catalog import lessons

LEFT_OVER = "## From your earlier copy\n\nThese cells of yours have no place in this version."


@dataclass
class Destination:
    """A notebook of the installed course: a fresh one, or the learner's own."""

    name: str  # its path in the work folder
    notebook: NotebookNode
    has_received: bool = False
    cells: dict[str, tuple[NotebookNode, Origin]] = field(init=False, default_factory=dict)
    added: list[NotebookNode] = field(init=False, default_factory=list)

    def __post_init__(self) -> None:
        for cell, origin in zip(self.notebook.cells, trace(self.notebook), strict=True):
            if origin:
                self.cells.setdefault(origin.key, (cell, origin))
            else:
                self.added.append(cell)
        for lesson in (one for one in lessons() if f"{one.notebook}.ipynb" == self.name):
            for former, present in headings(lesson).items():
                if f"# {present}" in self.cells:
                    self.cells.setdefault(f"# {former}", self.cells[f"# {present}"])

    def insert(self, cell: NotebookNode, beside: NotebookNode, after: bool) -> None:
        cells = self.notebook.cells
        cells.insert(next(i for i, one in enumerate(cells) if one is beside) + after, cell)
        self.added.append(cell)
        self.has_received = True


class Place(NamedTuple):
    destination: Destination
    cell: NotebookNode
    origin: Origin


def carry(name: str, old: NotebookNode, destinations: Sequence[Destination]) -> list[str]:
    """Return a line on each notebook that received work, and on each cell that has no place."""
    origins = trace(old)
    home = _home(name, origins, destinations)
    # Lessons trade sections. A homework's answers stay in that homework.
    others = [one for one in destinations if one is not home and "/" not in name + one.name]
    places = [_place(origin, home, others) if origin else None for origin in origins]
    # An interrupted update, or an earlier save of this notebook, may have carried some already.
    carried = {(one.name, cell.source): cell for one in destinations for cell in one.added}
    receivers, unplaced = set(), []
    for index, (cell, origin) in enumerate(zip(old.cells, origins, strict=True)):
        if not cell.source.strip() or (origin and digest(cell.source) == origin.digest):
            continue
        if origin:
            receiver = _fill(places[index], cell, origin)
        else:
            receiver = _add(index, cell, origins, places, carried)
        if receiver:
            receivers.add(receiver.name)
        else:
            unplaced.append(cell)
    lines = [f"Your work went to {' and '.join(sorted(receivers))}."] if receivers else []
    return lines + [_set_aside(cell, home) for cell in unplaced]


def _home(
    name: str, origins: Sequence[Origin | None], destinations: Sequence[Destination]
) -> Destination | None:
    """The notebook with the same name after its number, or else the one most like the old."""
    keys = [origin.key for origin in origins if origin]
    kin = [one for one in destinations if ("/" in one.name) == ("/" in name)]
    same = [one for one in kin if re.sub(r"^\d+", "", one.name) == re.sub(r"^\d+", "", name)]
    alike = [one for one in kin if sum(key in one.cells for key in keys) > len(keys) / 4]
    return max(same or alike, key=lambda one: sum(key in one.cells for key in keys), default=None)


def _place(origin: Origin, home: Destination | None, others: Sequence[Destination]) -> Place | None:
    for candidates in ([home] if home else [], others):
        found = [
            Place(one, *one.cells[origin.key]) for one in candidates if origin.key in one.cells
        ]
        if len(found) == 1:  # "Summary", which every lesson has, marks no place in another
            return found[0]
    return None


def _fill(place: Place | None, cell: NotebookNode, origin: Origin) -> Destination | None:
    """Put the learner's version of a cell in the place of the course's."""
    if place is None or place.cell.cell_type != cell.cell_type:
        return None
    present = digest(place.cell.source)
    if present == digest(cell.source):
        return place.destination
    is_taken = present != place.origin.digest
    if is_taken or (origin.is_heading and origin.digest != place.origin.digest):  # new text
        return None
    place.cell.source = STAMP.sub("", cell.source) + "".join(STAMP.findall(place.cell.source))
    if "attachments" in cell:
        place.cell.attachments = cell.attachments
    place.destination.has_received = True
    return place.destination


def _add(
    index: int,
    cell: NotebookNode,
    origins: Sequence[Origin | None],
    places: list[Place | None],
    carried: dict[tuple[str, str], NotebookNode],
) -> Destination | None:
    """Beside one of its old neighbours, or else as far down its section as can be traced."""
    below = [i for i in range(index + 1, len(origins)) if origins[i]][:1]
    above = []
    for i in reversed(range(index)):
        above.append(i)
        if (origin := origins[i]) and origin.is_heading:
            break
    below = [i for i in below if not getattr(origins[i], "is_heading", False) or not above]
    for i in [*above[:1], *below, *above[1:]]:
        if place := places[i]:
            added = carried.get((place.destination.name, cell.source))
            if added is None:
                added = _with_new_id(cell)
                place.destination.insert(added, place.cell, after=i < index)
            places[index] = place._replace(cell=added)  # so that the next one follows it
            return place.destination
    return None


def _set_aside(cell: NotebookNode, home: Destination | None) -> str:
    """Quote a cell at the end of the lesson, where it can be read and cannot stop Run All."""
    source = STAMP.sub("", cell.source).strip()
    name = re.search(r'check\("(\w+)"', source)
    what = f"your answer to {name[1]}" if name else f"the cell that starts {source[:50]!r}"
    if home is None:
        return f"No place for {what}."
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    quoted = _with_new_id(cell) if cell.cell_type == "markdown" else None
    for one in (
        new_markdown_cell(LEFT_OVER),
        quoted or new_markdown_cell(f"{fence}python\n{source}\n{fence}"),
    ):
        if all(one.source != other.source for other in home.added):
            home.insert(one, home.notebook.cells[-1], after=True)
    return f"No place for {what}. It is quoted at the end of {home.name}."


def _with_new_id(cell: NotebookNode) -> NotebookNode:
    added = copy.deepcopy(cell)
    added.id = new_markdown_cell().id
    return added
