"""Text inside a widget, which JupyterLab typesets as it does a lesson's own."""

import re
from collections.abc import Sequence

import ipywidgets


class Text(ipywidgets.Output):  # type: ignore[misc]
    """It captures nothing: its outputs are set directly."""

    markdown = ""

    def show(self, markdown: str, html: str = "") -> None:
        self.markdown = markdown
        parts = {"text/markdown": markdown, "text/html": html}
        self.outputs = tuple(
            {"output_type": "display_data", "data": {kind: text}, "metadata": {}}
            for kind, text in parts.items()
            if text
        )


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """A tinted box, like that of a check's result."""

    def __init__(self, children: Sequence[ipywidgets.Widget]) -> None:
        super().__init__(list(children))
        self.tint("")

    def tint(self, status: str) -> None:
        self._dom_classes = ["dlhelpers-panel", status] if status else ["dlhelpers-panel"]


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def literal(text: str) -> str:
    """Markdown that shows this text as it is."""
    return re.sub(r"[^\w\s.,:;']|_", lambda sign: f"&#{ord(sign[0])};", text)


def as_still(markdown: str) -> dict[str, str]:
    return {"text/markdown": markdown, "text/plain": markdown}
