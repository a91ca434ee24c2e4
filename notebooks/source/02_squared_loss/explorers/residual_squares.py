"""Each squared residual as a square."""

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from course_utils.explorers.view import Scene, slider

from ...common.houses import equation
from ...common.points import ENDS, X, Y, draw_points


def build(figure: Figure) -> Scene:
    figure.set_size_inches(6, 4.6)
    axes = figure.subplots()
    draw_points(axes, "Each square's side is a residual")
    axes.set(xlim=(-1, 7), ylim=(0, 6.5), aspect="equal")
    squares = [Rectangle((0, 0), 0, 0, facecolor="#E69F0055", edgecolor="black") for _ in X]
    for square in squares:
        axes.add_patch(square)
    (line,) = axes.plot([], [], color="C1")

    def update(w: float, b: float) -> str:
        line.set_data(ENDS, w * ENDS + b)
        residuals = Y - (w * X + b)
        for square, x, y, residual in zip(squares, X, Y, residuals, strict=True):
            # Each square lies on the side of its residual that is away from a rising line.
            square.set_bounds(x, y, -residual, -residual)
        areas = " + ".join(f"{area:.2f}" for area in residuals**2)
        total = sum(residuals**2)
        return f"{equation(w, b, '.2f')}. Areas: {areas} = {total:.2f}. Mean area: {total / 3:.3f}."

    return Scene(
        alt="Three points and a line. A shaded square stands on the residual of each point.",
        controls={
            "w": slider("Slope w", 0.6, 0, 2.5, 0.05, ".2f"),
            "b": slider("Intercept b", 2.3, -1, 4, 0.05, ".2f"),
        },
        moving=[*squares, line],
        update=update,
    )
