"""What noise does to RMSE and R²."""

import numpy as np
from matplotlib.figure import Figure

from course_utils.explorers.view import Scene, slider

from ...common.houses import PRICE, SIZE

SEED = 1  # a typical sample: its slope misses the truth by about one standard error


def build(figure: Figure) -> Scene:
    random = np.random.RandomState(SEED)
    size, luck = random.uniform(500, 4000, 300), random.normal(size=300)
    true_price = np.polyval(np.polyfit(SIZE, PRICE, 1), size)
    ends = np.array([400, 4100])
    axes = figure.subplots()
    (dots,) = axes.plot([], [], ".", alpha=0.6, label="Simulated houses")
    (line,) = axes.plot([], [], color="C1", label="Fitted line")
    (mean,) = axes.plot([], [], "--", color="black", label="Mean price")
    axes.set(title="The line against the mean", xlabel="Size (sq ft)", ylabel="Price ($)")
    axes.set(xlim=ends, ylim=(-200_000, 1_300_000))
    axes.legend(loc="upper left", ncols=3)

    def update(noise: int) -> str:
        price = true_price + noise * luck
        fit = np.polyfit(size, price, 1)
        dots.set_data(size, price)
        line.set_data(ends, np.polyval(fit, ends))
        mean.set_data(ends, [price.mean()] * 2)
        mse = np.mean((price - np.polyval(fit, size)) ** 2)
        return (
            f"Slope: ${fit[0]:.0f} per sq ft. RMSE of the line: ${np.sqrt(mse):,.0f}. "
            f"RMSE of the mean: ${price.std():,.0f}. R² = {1 - mse / price.var():.2f}."
        )

    return Scene(
        alt="A band of simulated houses, with the fitted line and a flat line at the mean price.",
        controls={"noise": slider("Typical noise ($)", 50_000, 0, 200_000, 10_000)},
        moving=[dots, line, mean],
        update=update,
    )
