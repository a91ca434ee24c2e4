"""Carry a learner's answers and added cells from an old notebook into the new ones."""

import copy
import re
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_tools.start.names import names_in
from course_tools.start.origins import STAMP, Origin, digest, trace
from course_tools.start.places import Destination, Place, home_of, place_of

LEFT_OVER = "## From your earlier copy\n\nThese cells of yours have no place in this version."
# A cell that a lesson leaves for free work: a plot of one's own, or a conclusion.
_BLANK = re.compile(r"# Your .*|\*Double-click (?s:.*)")


def carry(name: str, old: NotebookNode, destinations: Sequence[Destination]) -> list[str]:
    """Return a line on the notebooks that received work, and on each cell that needs a look."""
    move = _Move(name, old, destinations)
    receivers, unplaced = set(), []
    for index, (cell, origin) in enumerate(zip(old.cells, move.origins, strict=True)):
        if not cell.source.strip() or (origin and digest(cell.source) == origin.digest):
            continue
        if receiver := move.fill(index, origin) if origin else move.add(index):
            receivers.add(receiver.name)
        else:
            unplaced.append(cell)
    lines = [f"Your work went to {' and '.join(sorted(receivers))}."] if receivers else []
    return lines + move.warnings + [_set_aside(cell, move.home) for cell in unplaced]


class _Move:
    """The cells of one old notebook, by index, on their way to their places."""

    def __init__(self, name: str, old: NotebookNode, destinations: Sequence[Destination]) -> None:
        self.cells, self.origins = old.cells, trace(old)
        self.home = home_of(name, self.origins, destinations)
        # Lessons trade sections. A homework's answers stay in that homework.
        others = [
            one for one in destinations if one is not self.home and "/" not in name + one.name
        ]
        self.places = [place_of(one, self.home, others) if one else None for one in self.origins]
        # An interrupted update, or an earlier save of this notebook, may have carried some already.
        self.carried = {(one.name, cell.source): cell for one in destinations for cell in one.added}
        self.warnings: list[str] = []

    def fill(self, index: int, origin: Origin) -> Destination | None:
        """Put the learner's version of a cell in the place of the course's."""
        cell, place = self.cells[index], self.places[index]
        if place is None and not origin.landmark:
            place = self._blank_for(index)
        if place is None or place.cell.cell_type != cell.cell_type:
            return None
        destination, present = place.destination, digest(place.cell.source)
        if present == digest(cell.source):
            return destination
        is_taken = present != place.origin.digest
        if is_taken or (origin.is_heading and origin.digest != place.origin.digest):  # new text
            return None
        position = destination.position(place.cell)
        if lost := self._lost_names(index, destination, position):
            if not origin.is_exercise:
                return None
            self.warnings.append(
                f"In {destination.name}, {_described(cell)} uses {', '.join(sorted(lost))}, "
                "which no cell above it makes any more."
            )
        self._bring_imports(index, destination, position)
        place.cell.source = STAMP.sub("", cell.source) + "".join(STAMP.findall(place.cell.source))
        if "attachments" in cell:
            place.cell.attachments = cell.attachments
        destination.has_received = True
        self.places[index] = place
        return destination

    def add(self, index: int) -> Destination | None:
        """Beside one of its old neighbours, or else at the end of its section."""
        cell, above = self.cells[index], self._section_above(index)
        below = [i for i in range(index + 1, len(self.cells)) if self.origins[i]][:1]
        below = [i for i in below if not self._is_heading(i) or not above]
        for i in [*above[:1], *below, *above[1:]]:
            if not (place := self.places[i]):
                continue
            destination = place.destination
            added = self.carried.get((destination.name, cell.source))
            if added is None:
                beside = destination.rest_of_section(place.cell)[-1 if i in above[1:] else 0]
                position = destination.position(beside) + (i < index)
                if self._lost_names(index, destination, position):
                    return None  # it would stop Run All
                destination.insert(position, added := _with_new_id(cell))
                self._bring_imports(index, destination, position)
            self.places[index] = place._replace(cell=added)  # so that the next one follows it
            return destination
        return None

    def _is_heading(self, index: int) -> bool:
        return bool((origin := self.origins[index]) and origin.is_heading)

    def _section_above(self, index: int) -> list[int]:
        """From the cell just above, up to the heading."""
        heading = max(filter(self._is_heading, range(index)), default=0)
        return list(reversed(range(heading, index)))

    def _blank_for(self, index: int) -> Place | None:
        """A blank's prompt may have been reworded, so it is known by its section."""
        cell = self.cells[index]
        for heading in filter(None, (self.places[i] for i in self._section_above(index)[-1:])):
            for one in heading.destination.rest_of_section(heading.cell):
                is_blank = _BLANK.fullmatch(one.source) or one.source == cell.source
                if is_blank and one.cell_type == cell.cell_type:
                    return Place(heading.destination, one, Origin(digest(one.source)))
        return None

    def _missing_names(self, index: int, destination: Destination, position: int) -> set[str]:
        """What the cell reads, and had above it in the old notebook but has not in the new."""
        had = names_in([self.cells[index]]).read & names_in(self.cells[:index]).made
        return had - names_in(destination.notebook.cells[:position]).made

    def _lost_names(self, index: int, destination: Destination, position: int) -> set[str]:
        imports = names_in(self.cells[:index]).imports
        return self._missing_names(index, destination, position) - set(imports)

    def _bring_imports(self, index: int, destination: Destination, position: int) -> None:
        imports = names_in(self.cells[:index]).imports
        if wanted := sorted(self._missing_names(index, destination, position) & set(imports)):
            destination.insert(position, new_code_cell("\n".join(imports[n] for n in wanted)))


def _set_aside(cell: NotebookNode, home: Destination | None) -> str:
    """Quote a cell at the end of the lesson, where it can be read and cannot stop Run All."""
    if home is None:
        return f"No place for {_described(cell)}."
    source = STAMP.sub("", cell.source).strip()
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    quoted = _with_new_id(cell) if cell.cell_type == "markdown" else None
    for one in (
        new_markdown_cell(LEFT_OVER),
        quoted or new_markdown_cell(f"{fence}python\n{source}\n{fence}"),
    ):
        if all(one.source != other.source for other in home.added):
            home.insert(len(home.notebook.cells), one)
    return f"No place for {_described(cell)}. It is quoted at the end of {home.name}."


def _described(cell: NotebookNode) -> str:
    if name := re.search(r'check\("(\w+)"', cell.source):
        return f"your answer to {name[1]}"
    return f"the cell that starts {cell.source.strip().splitlines()[0][:50]!r}"


def _with_new_id(cell: NotebookNode) -> NotebookNode:
    added = copy.deepcopy(cell)
    added.id = new_markdown_cell().id
    return added
