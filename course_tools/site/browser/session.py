"""Answer the page's requests. Each brings all that it needs, so Python can be restarted at will."""

import importlib
import json
from typing import Any

import course_utils
from course_tools.site.browser.answers import run_answer
from course_tools.site.browser.shell import Shell
from course_tools.site.browser.variables import Cell, Variables
from course_utils import Result, progress_log
from course_utils.catalog import find_exercise, find_question, lessons
from course_utils.checking.observe import describe
from course_utils.display import as_html, panel
from course_utils.editions import edition, stamp_of
from course_utils.explorers import find_explorer
from course_utils.learning.memory import skills_of
from course_utils.learning.problems import on_show

Request = dict[str, Any]


class Session:
    def __init__(self) -> None:
        self.shell, self.variables = Shell(), Variables()
        self.shell.install()
        self._explorers: dict[str, Any] = {}

    def answer(self, message: str) -> str:
        """From JSON to JSON. The reply's `log` holds the lines that the progress log gained."""
        request = json.loads(message)
        try:
            if request["kind"] == "explorer":  # in the middle of a drag, so nothing else is done
                return json.dumps(self._explore(request))
            log = progress_log.log_path()
            log.write_text(request.get("log", ""), encoding="utf-8")
            reply = self._reply(request)
            gained = log.read_text(encoding="utf-8")[len(request.get("log", "")) :]
            return json.dumps(reply | {"log": gained})
        except ModuleNotFoundError as error:
            return json.dumps({"needs": error.name})
        except Exception as error:  # a fault of the course's, which need not restart Python
            return json.dumps({"error": describe(error)})

    def library_arrived(self) -> None:
        importlib.invalidate_caches()
        importlib.import_module("sympy")  # slow, so it belongs under the page's loading sign
        self.variables.forget()

    def _explore(self, request: Request) -> dict[str, Any]:
        name = request["name"]
        if name not in self._explorers:
            self._explorers[name] = find_explorer(name)
        return self._explorers[name].reply(request["request"])

    def _reply(self, request: Request) -> dict[str, Any]:
        name, details = request.get("name", ""), {}
        with self.shell.gathering():
            self.variables.run_above([Cell(**cell) for cell in request.get("above", [])])
        if name in on_show:
            on_show[name] = _problem(request.get("problem"))
        elif name:  # the page is published with its exercises, so it is never out of date
            find = find_question if request["kind"] == "quiz" else find_exercise
            edition(stamp_of([find(name)]))
        with self.shell.gathering() as outputs:
            match request["kind"]:
                case "quiz":
                    course_utils.quiz(name)
                    return self.shell.reply_to_quiz(request["request"])
                case "check":
                    details = self._check(Cell(**request["cell"]))
                case "hint":
                    problem = on_show.get(name)
                    hints = (problem.exercise if problem else find_exercise(name)).hints
                    for step in range(min(request["step"], len(hints))):
                        course_utils.hint(name, step + 1)
                case "solution":
                    course_utils.solution(name)
                case "progress":
                    course_utils.progress()
                case "problem":
                    details = self._set_problem(name, request.get("topic"), outputs)
        return {"outputs": outputs, **details}

    def _check(self, cell: Cell) -> dict[str, Any]:
        value = run_answer(cell, self.variables)
        if isinstance(value, Result):
            value.show_in_notebook()
            return {"status": value.status, "mistake": value.mistake}
        if value is not None:
            print(repr(value))
        return {}

    def _set_problem(self, slot: str, topic: str | None, outputs: list[Any]) -> dict[str, Any]:
        """Draw a problem, unless the page has one already."""
        if on_show[slot] is None:
            if slot == "review" and topic in [lesson.name for lesson in lessons()]:
                course_utils.review(before=topic)
            else:
                course_utils.practice(topic)
                on_show[slot] = on_show["practice"]
        if (problem := on_show[slot]) is None:
            return {}
        outputs[:] = [output for output in outputs if "quiz" in output]
        # A notebook's wording of the problem goes on to say what to type, and a page has buttons.
        self.shell.show(panel(f"<b>{as_html(problem.skill.title)}.</b> {as_html(problem.ask)}"))
        return {"problem": {"skill": problem.skill.name, "seed": problem.seed}}


def _problem(saved: dict[str, Any] | None) -> Any:
    if saved is None:
        return None
    skills = (skill for lesson in lessons() for skill in skills_of(lesson))
    return next((one.problem(saved["seed"]) for one in skills if one.name == saved["skill"]), None)
