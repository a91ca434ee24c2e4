"""How a notebook can fail in the grader, though it works on the student's computer."""

import builtins

HINDRANCES = {
    "file": "needed a file that the grader does not have",
    "library": "needed a library that the grader does not have",
    "keyboard": "waited for someone to type, and the grader cannot",
    "memory": "asked for more memory than the grader allows",
    "program": "needed another program, and the grader starts none",
    "lesson": "opened a lesson's case file, which the grader does not have",
    "refused": "did something that the grader refuses, such as going online or leaving its folder",
}
_BY_ERROR = {
    FileNotFoundError: "file",
    ImportError: "library",
    EOFError: "keyboard",
    MemoryError: "memory",
    FileExistsError: None,
    OSError: "refused",
}


def hindrance(error: BaseException | None) -> str | None:
    """A library often wraps the error that it met in one of its own."""
    for _ in range(10):
        if error is None:
            break
        if type(error) is OSError and error.errno is None:  # a library's words, not the system's
            return "file"
        if cause := _of_kind(type(error)):
            return cause
        error = error.__cause__ or error.__context__
    return None


def hindrance_named(text: str) -> str | None:
    """For an error as `observe` describes it."""
    name = text.partition(":")[0]
    kind = OSError if name.endswith("URLError") else getattr(builtins, name, None)
    return _of_kind(kind) if isinstance(kind, type) else None


def _of_kind(kind: type) -> str | None:
    return next((cause for base, cause in _BY_ERROR.items() if issubclass(kind, base)), None)
