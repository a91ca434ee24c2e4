"""Runs an explorer: one figure, drawn once, in which only the moving parts are redrawn."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from traitlets import Unicode

from course_utils.display import as_html, panel
from course_utils.figures import DPI, course_style, group_thousands, image_html, screen_width


@dataclass(frozen=True, kw_only=True)
class Scene:
    """What an explorer's `build(figure)` returns. Axis limits, titles and legends stay fixed."""

    alt: str
    controls: Mapping[str, Any]
    moving: Sequence[Artist]
    update: Callable[..., str]  # takes each control's value by name; returns the caption
    playable: str | None = None  # the whole-number slider that gets Step and Play buttons


def slider(label: str, value: float, low: float, high: float, step: float, form: str = ",g") -> Any:
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    form = ",d" if isinstance(step, int) else form
    return kind(value=value, min=low, max=high, step=step, description=label, readout_format=form)


class DescribedImage(widgets.Image):  # type: ignore[misc]
    # The browser side fails to show a tooltip, our alt text, on a widget with no description.
    description = Unicode("").tag(sync=True)


class View:
    def __init__(self, build: Callable[[Figure], Scene]) -> None:
        with matplotlib.rc_context(course_style()):
            self.figure = Figure(dpi=DPI)
            self.canvas = FigureCanvasAgg(self.figure)
            self.scene = build(self.figure)
            group_thousands(self.figure)
            for artist in self.scene.moving:
                artist.set_animated(True)
                artist.set_in_layout(False)
            self.canvas.draw()
        self._background = self.canvas.copy_from_bbox(self.figure.bbox)
        self._width = screen_width(self.figure)
        size = widgets.Layout(width=f"{self._width}px", max_width="100%", margin="0")
        self.image = DescribedImage(format="png", tooltip=self.scene.alt, layout=size)
        self.caption = widgets.HTML()
        for control in self.scene.controls.values():
            control.style.description_width = "13em"
            control.layout = widgets.Layout(width="36em", max_width="98%")
            control.observe(self.redraw, "value")
        self.widget = widgets.VBox(
            [*self.scene.controls.values(), *self._player(), self.image, self.caption]
        )
        self.redraw()

    def redraw(self, _change: Any = None) -> None:
        values = {name: control.value for name, control in self.scene.controls.items()}
        caption = self.scene.update(**values)
        self.canvas.restore_region(self._background)
        with matplotlib.rc_context(course_style()):  # "C1" is looked up as it is drawn
            for artist in self.scene.moving:
                self.figure.draw_artist(artist)
        buffer = io.BytesIO()
        pixels = Image.frombuffer("RGBA", self.canvas.get_width_height(), self.canvas.buffer_rgba())
        pixels.convert("RGB").save(buffer, "png", compress_level=1)
        self.png = self.image.value = buffer.getvalue()
        self.caption.value = panel(as_html(caption))

    def still_html(self) -> str:
        return image_html(self.png, self.scene.alt, self._width) + self.caption.value

    def _player(self) -> list[Any]:
        if self.scene.playable is None:
            return []
        counter = self.scene.controls[self.scene.playable]
        play = widgets.Play(value=counter.value, min=counter.min, max=counter.max, interval=200)
        widgets.link((counter, "value"), (play, "value"))
        step = widgets.Button(description="One step")
        step.on_click(lambda _: setattr(counter, "value", counter.value + 1))
        return [widgets.HBox([step, play], layout=widgets.Layout(margin="0 0 0 13.5em"))]
