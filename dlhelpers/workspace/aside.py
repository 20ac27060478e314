"""A remark from the course in a cell's output, set apart from what the cell itself prints."""

from html import escape

from IPython import get_ipython
from IPython.display import DisplayHandle

STYLE = "color:var(--jp-content-font-color2);margin:0 0 0.5em"


class Aside:
    """In a notebook, it stays where it was first shown, and is rewritten there."""

    def __init__(self) -> None:
        self._place: DisplayHandle | None = None

    def show(self, text: str, headline: str = "") -> None:
        """With a headline, the text is folded away under it."""
        if not hasattr(get_ipython(), "kernel"):
            print(text)
            return
        html = escape(text).replace("\n", "<br>")
        if headline:
            html = f"<details><summary>{escape(headline)}</summary>{html}</details>"
        content = {"text/plain": text, "text/html": f'<div style="{STYLE}">{html}</div>'}
        if self._place:
            self._place.update(content, raw=True)
        else:
            self._place = DisplayHandle()
            self._place.display(content, raw=True)
