"""A line, and the point on the loss bowl that stands for it."""

from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider

from ...common.houses import equation, sticks
from ...common.points import ENDS, X, Y, draw_bowl, draw_points, loss


def build(figure: Figure) -> Scene:
    figure.set_size_inches(8.5, 3.9)
    left, right = figure.subplots(1, 2)
    draw_points(left, "The line and its residuals")
    draw_bowl(right, "Its place on the bowl (+ is the bottom)")
    (line,) = left.plot([], [], color="C1")
    (residuals,) = left.plot([], [], ":", color="black")
    (place,) = right.plot([], [], "o", color="C1", markersize=9, clip_on=False)

    def update(w: float, b: float) -> str:
        line.set_data(ENDS, w * ENDS + b)
        residuals.set_data(*sticks(X, Y, w * X + b))
        place.set_data([w], [b])
        return f"{equation(w, b, '.2f')} has a loss of {loss(w, b):.3f}."

    return Scene(
        alt="On the left, a line through three points. On the right, a contour map of the loss, "
        "with long slanted rings, and a dot that marks this line's slope and intercept.",
        controls={
            "w": slider("Slope w", 0.5, -0.5, 3.5, 0.05, ".2f"),
            "b": slider("Intercept b", 0.5, -2, 3, 0.05, ".2f"),
        },
        moving=[line, residuals, place],
        update=update,
    )
