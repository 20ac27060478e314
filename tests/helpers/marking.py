"""Stand in for the people in marking: students who write answers, and a marker at a page."""

import csv
import io
import random

from helpers.lms import as_csv, write

QUESTION = "written_forward"

# The parts of an answer to that question. Each is a few choices of words, one after another.
ALGEBRA = [
    ["Substituting gives", "If I plug it in I get", "Expanding,", "We find", "Written out:"],
    [
        r"$Z^{[2]} = W^{[2]} W^{[1]} X + W^{[2]} b^{[1]} + b^{[2]}$,",
        r"$$Z^{[2]} = \underbrace{W^{[2]} W^{[1]}}_{W'} X + (W^{[2]} b^{[1]} + b^{[2]})$$",
        "`Z2 = (W2 @ W1) @ X + (W2 @ b1 + b2)`,",
    ],
    ["which is", "so it stays", "and that's", "in short", "hence"],
    ["just", "simply", "merely", "again", "**still**"],
    ["one affine map.", "a lone matrix and bias.", "an ordinary product.", "*linear* in $X$."],
]
DEPTH = [
    ["By induction", "Repeating this,", "Likewise", "So even", "In general"],
    ["100 layers", "deep stacks", "longer chains", "many such steps"],
    ["collapse too,", "gain nothing,", "fold up,", "stay flat,", "merge,"],
    ["unless we add", "without", "until there is", "lacking"],
    ["a ReLU.", "some non-linearity.", "tanh or similar.", "an activation $g$."],
]
ASIDE = [
    ["I think", "Perhaps", "My guess:", "It seems", "Apparently", "I suspect"],
    ["the weights", "those biases", "our gradients", "its inputs", "the units"],
    ["were", "became", "looked", "remained", "got"],
    ["too small.", "badly scaled.", "random.", "untrained.", "noisy."],
]
SHRUGS = ["I don't know.", "Because it is linear."]


def written_answer(seed):
    """A text, and the lines of the rubric that it earns."""
    rng = random.Random(f"written {seed}")
    if rng.random() < 0.1:
        return rng.choice(SHRUGS), ()
    (lines,) = rng.choices([(1, 2), (1,), (2,), ()], [10, 5, 3, 2])
    parts = [part for line, part in ((1, ALGEBRA), (2, DEPTH)) if line in lines]
    parts += [ASIDE] * (2 - len(parts))
    return " ".join(rng.choice(words) for part in parts for words in part), lines


def read_sheet(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"))))


def write_sheet(path, rows, **dialect):
    return write(path, as_csv([list(rows[0]), *(row.values() for row in rows)], **dialect))


class Marker:
    """Works a marking page from the keyboard, and counts the keys, apart from a comment's text."""

    COMMENTS = {1: "Multiply out $W^{[2]} (W^{[1]} X + b^{[1]})$.", 2: "What of **100** layers?"}  # noqa: RUF012

    def __init__(self, page, path):
        self.page, self.keystrokes, self._comment_keys = page, 0, {}
        page.goto(path.as_uri())

    @property
    def answer(self):
        """As it was typed, or None when all are marked."""
        return self.page.evaluate("work.hidden ? null : typed.textContent")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.keystrokes += len(keys)

    def mark(self, lines):
        """Give these lines of the rubric, and a comment on the first that is missing."""
        self.press({(): "0", (1,): "1", (2,): "2", (1, 2): "f"}[lines])
        if missing := next((line for line in (1, 2) if line not in lines), None):
            self.comment(self.COMMENTS[missing])
        self.press("Enter")

    def comment(self, text):
        if text not in self._comment_keys:
            self.press("c")
            self.page.keyboard.insert_text(text)
            self.press("Enter")
            self._comment_keys[text] = self.page.locator("#bank kbd").last.inner_text().lower()
        else:
            self.press(self._comment_keys[text])

    def save(self, folder):
        with self.page.expect_download() as download:
            self.press("s")
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path
