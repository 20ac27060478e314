"""The buttons of a view that is walked through."""

import ipywidgets


def step_buttons(position: ipywidgets.IntSlider) -> list[ipywidgets.Button]:
    """Back and next, which move a slider by one. Each is disabled at its own end."""
    back, next_ = (
        ipywidgets.Button(description=name, layout={"width": "78px"}) for name in ("back", "next")
    )

    def move(steps: int) -> None:
        position.value += steps

    def mark_the_ends(_: object = None) -> None:
        back.disabled = position.value == position.min
        next_.disabled = position.value == position.max

    back.on_click(lambda _: move(-1))
    next_.on_click(lambda _: move(1))
    position.observe(mark_the_ends, "value")
    mark_the_ends()
    return [back, next_]
