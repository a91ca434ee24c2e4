"""Time load_table against pd.read_csv on the same files: python -m benchmarks.tables"""

import contextlib
import io
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from course_utils import data_path, load_table


def milliseconds(read: Callable[[], Any]) -> float:
    with contextlib.redirect_stdout(io.StringIO()):
        return 1000 * min(timeit.repeat(read, number=1, repeat=7))


def compare(label: str, path: Path, **pandas_needs: Any) -> None:
    """pandas is told the layout, which load_table has to find."""
    ours = milliseconds(partial(load_table, path))
    theirs = milliseconds(partial(pd.read_csv, path, **pandas_needs))
    print(f"{label:34} load_table {ours:4.0f} ms, read_csv {theirs:3.0f} ms, {ours / theirs:.1f}×")


def main() -> None:
    sales = pd.read_csv(data_path("king_county.csv"))
    compare(f"King County, {len(sales):,} rows", data_path("king_county.csv"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sales.csv")
        path.write_text("Sales\n\n" + sales.to_csv(sep=";", decimal=",", index=False))
        compare("With a title and decimal commas", path, sep=";", decimal=",", skiprows=2)
        total = sales[["price"]].sum().to_frame().T.assign(date="Total")
        pd.concat([sales, total]).to_csv(path, index=False)
        compare("With a totals row", path)


if __name__ == "__main__":
    main()
