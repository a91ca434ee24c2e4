"""Simulated car sales, saved by LibreOffice Calc 7.4. clean.csv holds the values typed in.

subtotals: British formats, with the rows that Data > Subtotals adds.
footer: German formats, a row of units, and a SUM and an AVERAGE under a blank row.
"""

from pathlib import Path

import pandas as pd
import pytest

from course_utils import load_table

FOLDER = Path(__file__).with_name("libreoffice")
SHEETS = ["subtotals.xlsx", "subtotals.csv", "footer.xlsx", "footer.csv"]


@pytest.mark.parametrize("name", SHEETS)
def test_a_saved_sheet_gives_the_values_that_were_typed_in(name):
    clean = pd.read_csv(FOLDER / "clean.csv", dtype={"Postcode": str})
    pd.testing.assert_frame_equal(load_table(FOLDER / name, dayfirst=True), clean)
