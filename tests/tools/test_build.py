import pytest

from course_tools import CourseError, notebook_files
from course_tools.build.command import build

SOURCE = """# A lesson

```python
from course_utils import check, explore

total = -1234.5
```

It is <<total:,>>, or $x = <<-total:,>>$, or \\$5.

<!-- assert total < 0 -->

```python
area = ...

check("room_area", area)
```

```python tags=["solved-only"]
explore("price_per_foot")
```
"""


@pytest.fixture
def notebooks(tmp_path):
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "demo.md").write_text(SOURCE)
    build(tmp_path, [], check=False)
    return tmp_path


def test_one_source_gives_both_notebooks_and_rebuilds_to_the_same_bytes(notebooks):
    paths = [notebooks / "demo.ipynb", notebooks / "solutions" / "demo.ipynb"]
    learner, solved = (path.read_text() for path in paths)
    assert "12 * 15" in solved and "12 * 15" not in learner
    assert "price_per_foot" in solved and "price_per_foot" not in learner
    assert "image/png" in solved and "widget-view" not in solved
    prose = notebook_files.read(paths[0]).cells[2].source
    assert prose == r"It is −1,234.5, or $x = 1{,}234.5$, or <span>\$</span>5."
    build(notebooks, [], check=False)
    assert [path.read_text() for path in paths] == [learner, solved]


def test_a_changed_number_is_drift_and_a_false_claim_stops_the_build(notebooks):
    source = notebooks / "source" / "demo.md"
    source.write_text(SOURCE.replace("-1234.5", "-99"))
    with pytest.raises(CourseError, match="differs from its source"):
        build(notebooks, [], check=True)
    source.write_text(SOURCE.replace("-1234.5", "99"))
    with pytest.raises(CourseError, match="assert total < 0"):
        build(notebooks, [], check=False)


def test_typed_answers_are_never_overwritten(notebooks):
    path = notebooks / "demo.ipynb"
    typed = path.read_text().replace("area = ...", "area = 27")
    path.write_text(typed)
    with pytest.raises(CourseError, match="has been typed in"):
        build(notebooks, [], check=False)
    assert path.read_text() == typed
