"""One slider, to learn how explorers work."""

from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider

from ...common.houses import PRICE, SIZE


def build(figure: Figure) -> Scene:
    figure.set_size_inches(7, 3.4)
    axes = figure.subplots()
    axes.scatter(SIZE[0], PRICE[0], zorder=3, label="A house that sold")
    (line,) = axes.plot([], [], color="C1", label="Size × price per sq ft")
    axes.set(title="Pricing by the square foot", xlabel="Size (sq ft)", ylabel="Price ($)")
    axes.set(xlim=(0, 2000), ylim=(0, 600_000))
    axes.legend(loc="upper left")

    def update(rate: int) -> str:
        line.set_data([0, 2000], [0, 2000 * rate])
        return (
            f"At ${rate} a square foot, {SIZE[0]:,.0f} sq ft costs ${rate * SIZE[0]:,.0f}. "
            f"The house sold for ${PRICE[0]:,.0f}."
        )

    return Scene(
        alt="One house as a dot, and a line from zero that tilts with the price per square foot.",
        controls={"rate": slider("Price per sq ft ($)", 120, 50, 300, 10)},
        moving=[line],
        update=update,
    )
