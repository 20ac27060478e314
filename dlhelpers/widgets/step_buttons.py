"""The buttons of a view that is walked through."""

import ipywidgets


def step_buttons(position: ipywidgets.IntSlider) -> list[ipywidgets.Button]:
    """Back and next, which move a slider by one."""
    buttons = [ipywidgets.Button(description=n, layout={"width": "78px"}) for n in ("back", "next")]
    for button, move in zip(buttons, (-1, 1), strict=True):
        button.on_click(lambda _, move=move: setattr(position, "value", position.value + move))
    return buttons
