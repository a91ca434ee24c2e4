"""What the marking screen reads and changes. Each step starts from the files, under their lock."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from course_tools import CourseError
from course_tools.drafts import write_whole
from course_tools.grading.marking import apply, cells
from course_tools.grading.marking import store as stores
from course_tools.grading.marking.sheet import FILE_NAME as SHEET
from course_tools.grading.marking.sheet import MarksSheet
from course_tools.grading.marking.store import Item, Mark, Store
from course_tools.grading.reports import computed as computeds
from course_tools.grading.reports import results_folder, update
from course_tools.grading.scoring.grades import Grade
from course_tools.homework.folder import KeyedTask


class Desk:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.is_behind = False  # whether the sheets and pages lack a change
        self.sheet_notes: list[str] = []
        self.failure = ""  # why they could not be brought up to date
        self._stamps: dict[str, object] = {}
        self._load()

    @contextlib.contextmanager
    def _opened(self) -> Iterator[Store]:
        """The store, with any edits to marks.csv. Changes to it are saved on leaving."""
        with results_folder.locked(self.out):
            self._load()
            store = stores.read_store(self.out, self.homework)
            before = store.content()
            stamp = self._stamp(SHEET)
            if stamp != self._stamps.get(SHEET):
                try:
                    sheet = MarksSheet(self.out, self.homework, store, self.computed.grades)
                    self.sheet_notes += sheet.take_in()
                except CourseError as error:  # marking can go on while the sheet is mended
                    self.failure, self.is_behind = str(error), True
            yield store
            if (content := store.content()) != before:
                write_whole(self.out / stores.FILE_NAME, content)
                self.is_behind = True
            self._stamps[SHEET] = stamp

    def look(self) -> tuple[Store, list[Grade]]:
        with self._opened() as store:
            return store, apply.marked(store, self.homework, self.computed.grades)

    def catch_up(self) -> None:
        """Bring the sheets and pages up to date if the screen or marks.csv has changed a mark."""
        try:
            if self._stamp(SHEET) != self._stamps.get(SHEET):
                self.look()
            if self.is_behind:
                self.bring_up_to_date()
        except (CourseError, OSError) as error:
            self.failure = str(error)

    def bring_up_to_date(self) -> update.Outcome:
        with results_folder.locked(self.out):
            self._load()
            store = stores.read_store(self.out, self.homework)
            outcome = update.update(self.out, self.homework, self.computed, store, {})
        self.is_behind, self.failure = False, ""
        return outcome

    def change(self, request: Mapping[str, str]) -> None:
        """Make one small change, so that two tabs do not undo each other's work."""
        with self._opened() as store:
            if request["action"] in ("item text", "item points", "new item"):
                return self._change_rubric(store, request)
            grade = self.by_key.get(request["who"])
            if grade is None or request["version"] != stores.work_version(grade.submission):
                raise CourseError("This student's work has been graded anew. Reload the page.")
            for member in self._sharing(store, grade, request):
                self._change_student(store, member, request)

    def group_of(self, grade: Grade) -> list[Grade]:
        """Those who handed in the same upload. Canvas gives each member a copy."""
        upload, version = grade.submission.attachment, stores.work_version(grade.submission)
        if not upload:
            return [grade]
        members = [one for one in self.computed.grades if one.submission.attachment == upload]
        return [one for one in members if stores.work_version(one.submission) == version]

    def _sharing(self, store: Store, grade: Grade, request: Mapping[str, str]) -> list[Grade]:
        """A decision goes to the whole group, but for members who differ in what it changes."""
        action = request["action"]
        if action == "cell" and request["name"] == cells.EXTENSION:
            return [grade]

        def state(member: Grade) -> object:
            if action in ("keep", "settle"):
                return apply.marked(store, self.homework, [member])[0].notes
            name = request["name" if action == "cell" else "question"]
            return cells.read_cells(store, self.homework, member)[name]

        members = self.group_of(grade)
        return [one for one in members if one is grade or state(one) == state(grade)]

    def _change_student(self, store: Store, grade: Grade, request: Mapping[str, str]) -> None:
        marks = store.marks(grade.student)
        action, version = request["action"], request["version"]
        if action == "settle" and cells.has_left_overs(marks, version):
            raise CourseError(
                'Some marks were for the earlier work. Clear them, or press "Keep all earlier '
                'marks".'
            )
        if marks.is_blank or (action in ("keep", "settle") and marks.version != version):
            marks.version, marks.total_saw = version, cells.automatic_points(grade)
        if action == "cell":
            self._change_cell(store, grade, request)
        elif action == "settle":
            seen = apply.marked(store, self.homework, [grade])[0]
            marks.settled = seen.notes if request["value"] else None
        elif action != "keep":
            self._tick(store, grade, request)
        if action in ("cell", "tick", "accept"):
            marks.given_on[request["name" if action == "cell" else "question"]] = version

    def _change_cell(self, store: Store, grade: Grade, request: Mapping[str, str]) -> None:
        name = request["name"]
        now = cells.read_cells(store, self.homework, grade)[name]
        cell = cells.tidy(self.homework, name, request["value"])
        if now not in (cell, cells.tidy(self.homework, name, request["was"])):
            raise CourseError(f'Another tab or {SHEET} has made this "{now}". Reload the page.')
        if cell != now:
            cells.write_cell(store.marks(grade.student), grade, name, cell)

    def _tick(self, store: Store, grade: Grade, request: Mapping[str, str]) -> None:
        question = self._question(request)
        mark = store.marks(grade.student).questions.setdefault(question.name, Mark())
        is_open = grade.scores[question.name].points is None
        if request["action"] == "accept":
            if is_open and not mark.is_given:
                mark.ticks = []
        elif request["action"] == "tick" and request["name"] in store.rubrics[question.name]:
            others = [key for key in mark.ticks or [] if key != request["name"]]
            ticks = others + [request["name"]] * bool(request["value"])
            mark.points, mark.ticks = None, ticks if ticks or is_open else None
        else:
            raise CourseError("The rubric has changed. Reload the page.")

    def _change_rubric(self, store: Store, request: Mapping[str, str]) -> None:
        question, value = self._question(request), " ".join(request["value"].split())
        items = store.rubrics.setdefault(question.name, {})
        if not value:
            raise CourseError("An item needs words and points.")
        if request["action"] == "item text":
            items[request["name"]].text = value
        elif request["action"] == "item points":
            items[request["name"]].points = cells.number_between(value, 0, question.task.points)
        else:
            points = cells.number_between(request["points"], 0, question.task.points)
            items[stores.short_hash(f"{len(items)} {value}")] = Item(value, points)

    def _question(self, request: Mapping[str, str]) -> KeyedTask:
        return {one.name: one for one in self.homework.questions}[request["question"]]

    def _load(self) -> None:
        """Read the computed grades again if the class has been graded since."""
        stamp = self._stamp(computeds.FILE_NAME)
        if stamp != self._stamps.get(computeds.FILE_NAME):
            self.computed = computeds.read_computed(self.out)
            self.homework = self.computed.homework()
            self.by_key = {stores.student_key(one.student): one for one in self.computed.grades}
            self._stamps = {computeds.FILE_NAME: stamp}

    def _stamp(self, name: str) -> tuple[int, ...]:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            status = (self.out / name).stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return ()
