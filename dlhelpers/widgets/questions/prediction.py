"""A lesson's prediction. Its question is in the text cell above."""

import time

from dlhelpers.exercises.drills import Response
from dlhelpers.exercises.drills.schedule import after_reply
from dlhelpers.exercises.questions import Prediction
from dlhelpers.record import Reply, changing_record, read_record

from ..live import Live
from .buttons import Button
from .card import Card
from .text import as_still, literal, paragraphs

_NEXT_OUTPUT = ".jp-NotebookPanel .jp-Cell:has(.dlhelpers-veil) + .jp-Cell .jp-Cell-outputArea"
_VEIL = f"""<style>
{_NEXT_OUTPUT} > * {{ display: none; }}
{_NEXT_OUTPUT}:has(> *)::before {{
  content: "Make your prediction above, and this output appears."; display: block;
  padding: 8px 0 8px var(--jp-cell-prompt-width); font-style: italic;
  color: var(--jp-content-font-color2);
}}
</style><span class="dlhelpers-veil"></span>"""


class PredictionCard(Live):
    """The first reply counts, and is shown again whenever the cell is run.

    Until then the next cell's output is veiled, so that Run All gives nothing away. The veil is
    the widget's still, so it also lies over a notebook that is opened again.
    """

    def __init__(self, prediction: Prediction) -> None:
        self._prediction, self._veiled = prediction, prediction.shown_next
        self.card = Card(self._commit)
        super().__init__([self.card])
        record = read_record()
        earlier = record.predictions.get(prediction.id)
        skip = [Button("Skip", self._skip, "quiet")] if self._veiled else []
        self.card.pose(prediction, "Your prediction:", skip)
        if earlier and prediction.respond(earlier.text).status != "unattempted":
            self._reveal(earlier.text, record.notice)
        else:
            self.card.feedback.show(literal(record.notice))

    def still(self) -> dict[str, str]:
        if self._veiled:
            return {"text/html": _VEIL, "text/plain": ""}
        return as_still(self.card.feedback.markdown)

    def _commit(self, text: str, response: Response) -> None:
        topic = self._prediction.topic
        with changing_record() as record:
            record.predictions[self._prediction.id] = Reply(text, bool(response))
            if topic and not response:
                record.topics[topic] = after_reply(None, right=False, now=int(time.time()))
        self._reveal(text, record.notice)

    def _reveal(self, text: str, notice: str) -> None:
        response = self._prediction.respond(text)
        self.card.reveal(text, response.status, paragraphs(response.message, literal(notice)))
        self._lift_veil()

    def _skip(self) -> None:
        self.card.pose(self._prediction, "Your prediction:")
        self._lift_veil()

    def _lift_veil(self) -> None:
        self._veiled = False
        self.keep_still()
