"""The examples that several lessons share."""

from course_utils.checking import Example

FIVE_HOUSES = Example("""
size = np.array([1500, 1800, 2000, 2200, 2500])
price = np.array([300_000, 350_000, 400_000, 420_000, 450_000])
""")


THREE_POINTS = Example("""
x = np.array([1, 2, 3])
y = np.array([2, 4, 5])
""")


def reading(variable: str, file_name: str, *columns: str) -> str:
    """The code with which a lesson loads a data file. Naming columns keeps a first check quick."""
    return (
        "import pandas as pd\nfrom course_utils import data_path\n"
        f"{variable} = pd.read_csv(data_path({file_name!r}), usecols={list(columns) or None})\n"
    )


LIBRARY = "from sklearn.linear_model import LinearRegression\n"
HOUSES = reading("houses", "houses.csv")
SALES = reading("sales", "king_county.csv")
SALES_BY_AREA = reading(
    "sales", "king_county.csv", "price", "sqft_living", "sqft_lot", "sqft_above"
)
