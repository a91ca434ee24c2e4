import datetime
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_utils import data_path, load_table
from course_utils.tables import TableError
from tests.tables.samples import as_text, as_workbook


def contents(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


@pytest.mark.parametrize("name", ["king_county.csv", "houses.csv"])
def test_the_course_data_loads_as_in_pandas(name, capsys):
    path = data_path(name)
    pd.testing.assert_frame_equal(load_table(path), pd.read_csv(path), check_exact=True)
    assert capsys.readouterr().out == ""


def test_importing_the_reader_loads_no_heavy_library():
    code = "import sys, course_utils; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "openpyxl", "bs4"} & set(loaded)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,y\n1.234,5.678\n", {"x": [1.234], "y": [5.678]}),
        ("x;y\n1.234;2,5\n", {"x": [1234], "y": [2.5]}),
        ("x\ty\n1.234\t2.5\n", {"x": [1.234], "y": [2.5]}),
        ('x,y\n"1,234",2.5\n', {"x": [1234], "y": [2.5]}),
        ('x, y\n1, "$1,200"\n2, 950\n', {"x": [1, 2], "y": [1200, 950]}),
        ("x;y\n1,234;1\n0,125;2\n", {"x": [1.234, 0.125], "y": [1, 2]}),
        ("a, m;b, m\n1,5;2,5\n", {"a, m": [1.5], "b, m": [2.5]}),
        ("x,tags\n1,a;b\n2,c;d\n", {"x": [1, 2], "tags": ["a;b", "c;d"]}),
        ("x\n1,5\n2\n", {"x": [1.5, 2]}),
        ("\r,,,\r, x ,y,\r\r,1,2,\r,,,\r", {"x": [1], "y": [2]}),
        ("x,kind\n1,None\n2,Nan\n", {"x": [1, 2], "kind": ["None", "Nan"]}),
        ("x,y\n1,\n2,\n", {"x": [1, 2], "y": [None, None]}),
    ],
)
def test_a_clear_file_loads_without_a_word(saved, capsys, text, expected):
    assert contents(load_table(saved(text))) == expected
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("text", "y", "note"),
    [
        ("Sales, 2024\nBy me, Ada\nx;y\n1,5;2\n", [2], "Skipped lines 1, 2 above"),
        ("Exported,today\n\nx,y\n1,2\n", [2], "Skipped line 1 above"),
        ("Size,,Cost\nw,x,y\n0,1,2\n", [2], "Skipped line 1 above"),
        ("x,y\n1,2\n\nSource: me\n", [2], "Skipped line 4 below the table"),
        ("x,y\na,2\nb,\n", [2, None], "footnote, add skip_lines=[3]"),
        ("x,y\na,2\nTotal:,2\n", [2, 2], "total on line 3"),
        ("x,y\n1,5\n3,6\n7,7\n,18\n", [5, 6, 7, 18], "total on line 5"),
        ("x,y\n1\n2,3\n4,5\n", [None, 3, 5], "Too few cells on line 2"),
        ("x,y\n1,n/a\n2,-\n3,4\n", [None, None, 4], '"n/a" and "-" as missing, on lines 2, 3'),
        ("x,y\n1,12.5%\n", [0.125], "divided by 100"),
        ("x,y\n1,2\n2,ca. 3\n", ["2", "ca. 3"], '"ca. 3" on line 3 is not a number'),
        ("x,y\n1,2 kg\n", ["2 kg"], "unit"),
        ("x,y\n1,02134\n2,98178\n", ["02134", "98178"], "looks like an id"),
        ("x,y\n1,12345678901234567\n", ["12345678901234567"], "looks like an id"),
        ("x;y\n1;2,5\n2;3.5\n", ["2,5", "3.5"], '"2,5" on line 2 has a decimal comma'),
        ("x,y\n1,$2\n2,€3\n", ["$2", "€3"], "different units"),
        ("x,y\n1,20%\n2,30\n", ["20%", "30"], "different units"),
        (",y\n0,2\n", [2], 'now called "column_1"'),
        ("y,y,y_2\n1,2,3\n", [1], 'now called "y_2_"'),
        ("x;y\né;1.200,50 €\n".encode("cp1252"), [1200.5], "Windows"),
    ],
)
def test_what_was_done_or_looks_odd_is_said(saved, capsys, text, y, note):
    assert contents(load_table(saved(text)))["y"] == y
    assert note in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "message", "arguments", "last_column"),
    [
        ("x;y\n1;950\n2;1.234\n", 'line 3, "1.234".*decimal=","', {"decimal": ","}, [950, 1234]),
        ('x,y\n1,"1,234"\n', 'line 2, "1,234".*decimal="."', {"decimal": "."}, [1234]),
        ('x,y\n"1,2",1.234\n', "decimal=", {"decimal": "."}, [1.234]),
        ("x;y;z\n1,5;2.5;1,234\n", "decimal=", {"decimal": ","}, [1.234]),
        ("1,2\n3,4\n", "Line 1 looks like data.*header_line=0", {"header_line": 0}, [2, 4]),
        ("town,2020\nUlm,4\n", "header_line=1", {"header_line": 1}, [4]),
        ("x,y\nm,kg\n1,2\n", r"skip_lines=\[2\]", {"skip_lines": [2]}, [2]),
        ("Sales, May\n\ntown,y\nUlm,2\n", "header_line=3", {"header_line": 3}, [2]),
        ("x,y\n1,2\n3,1,200\n5,6\n", "Line 3 has 3 cells", {"skip_lines": 3}, [2, 6]),
    ],
)
def test_an_unclear_file_names_what_settles_it(saved, text, message, arguments, last_column):
    path = saved(text)
    with pytest.raises(TableError, match=message):
        load_table(path)
    assert load_table(path, **arguments).iloc[:, -1].tolist() == last_column


def test_own_missing_marks_and_delimiter(saved):
    frame = load_table(saved("x:y\n1:-999\nlost:2\n"), delimiter=":", missing=["lost", -999])
    assert contents(frame) == {"x": [1, None], "y": [None, 2]}


def test_a_workbook_mixes_stored_and_typed_values(saved):
    rows = [
        ["My sales"],
        [],
        [None, "day", "rate", "price"],
        [None, datetime.date(2024, 1, 31), 1.234, "1.200,50 €"],
        [None, datetime.date(2024, 2, 1), "#DIV/0!", 3.125],
    ]
    assert contents(load_table(saved(as_workbook(Sales=rows)))) == {
        "day": ["2024-01-31", "2024-02-01"],
        "rate": [1.234, None],
        "price": [1200.5, 3.125],
    }


@given(
    cents=st.lists(st.tuples(*[st.integers(-(10**10), 10**10)] * 2), min_size=1, max_size=8),
    town=st.text("aé ß,;\t\"\n'€", max_size=8).map(lambda text: f"Z{text}h"),
    delimiter=st.sampled_from(",;\t"),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), ("\u00a0", ",")]),
    money=st.sampled_from(["{}", "${}", "{} €"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from([[], [["Sales; May, June"], []], [["Sales", "", ""]]]),
)
def test_any_way_of_saving_gives_the_same_values(
    saved, cents, town, delimiter, marks, money, encoding, title
):
    def spell(amount):
        return money.format(f"{amount / 100:,.2f}".translate(dict(zip(b",.", marks, strict=True))))

    rows = [*title, ["town", "cost", "price"], *([town, *map(spell, pair)] for pair in cents)]
    assert contents(load_table(saved(as_text(rows, delimiter).encode(encoding)))) == {
        "town": [town] * len(cents),
        "cost": [cost / 100 for cost, _ in cents],
        "price": [price / 100 for _, price in cents],
    }
