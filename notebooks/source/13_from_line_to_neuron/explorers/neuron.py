"""A line, and what an activation makes of it."""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider


def build(figure: Figure) -> Scene:
    axes = figure.subplots()
    (line,) = axes.plot([], [], "--", color="dimgrey", linewidth=1.2, label="The line, u = wx + b")
    (output,) = axes.plot([], [], color="C1", linewidth=3, label="The neuron's output")
    axes.set(title="One neuron", xlabel="x", ylabel="Output", xlim=(-5, 5), ylim=(-2, 3))
    figure.legend(loc="outside lower center", ncols=2)
    x = np.linspace(-5, 5, 401)

    def update(activation: str, w: float, b: float) -> str:
        u = w * x + b
        outputs = {"None": u, "ReLU": np.maximum(0, u), "Sigmoid": 1 / (1 + np.exp(-u))}
        line.set_data(x, u)
        output.set_data(x, outputs[activation])
        if activation == "None":
            return "With no activation, the output is the line itself."
        if abs(w) < 1e-9:
            return "With w = 0, the output does not depend on x."
        event = "bends" if activation == "ReLU" else "passes 0.5"
        place = f"x = {-b / w:z.2f}".replace("-", "−") + ", outside the picture" * (abs(b / w) > 5)
        return f"The output {event} where the line is zero, at {place}."

    choice = widgets.Dropdown(
        options=["None", "ReLU", "Sigmoid"], value="ReLU", description="Activation"
    )
    return Scene(
        alt="A dashed straight line, and the output of a neuron built on it. With ReLU, the "
        "output is flat at zero and then follows the line.",
        controls={
            "activation": choice,
            "w": slider("Weight w", 1, -4, 4, 0.25, ".2f"),
            "b": slider("Intercept b", -1, -2, 2, 0.25, ".2f"),
        },
        moving=[line, output],
        update=update,
    )
