"""Fit weights by which the right option of each choice gets the largest share (a logit model)."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

MOST_ITERATIONS = 150


@dataclass
class Option:
    signs: dict[str, float]
    is_right: bool
    stands_for: float = 1.0  # so many options, if it is one of a sample


class Choices:
    """Each has at least one right option."""

    def __init__(self, choices: list[list[Option]]):
        options = [option for choice in choices for option in choice]
        vectorizer = DictVectorizer(dtype=np.float32)
        self._signs = vectorizer.fit_transform(option.signs for option in options)
        self._names = vectorizer.feature_names_
        self._choice = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])
        self._right = np.array([option.is_right for option in options])
        self._stands_for = np.array([option.stands_for for option in options])
        seen = Counter(sign for option in options if option.is_right for sign in option.signs)
        # Small steps for common signs and large ones for rare signs make the fit converge.
        self._steps = 1 / np.sqrt(1 + np.array([seen[name] for name in self._names]) / 8)

    def weights(self, used, shrinkage, least=0.0):
        """From the choices marked in `used`. Weights under `least` go, before a second fit."""
        found = self._fitted(used, shrinkage, self._steps)
        if least:
            found = self._fitted(used, shrinkage, self._steps * (abs(found) > least))
        rounded = {name: round(float(x), 2) for name, x in zip(self._names, found, strict=True)}
        return {name: weight for name, weight in rounded.items() if weight or not least}

    def _fitted(self, used, shrinkage, steps):
        choice, used = self._choice, np.asarray(used, float)

        def loss(position):
            weights = position * steps
            scores = (self._signs @ weights.astype(np.float32)).astype(float)
            odds = self._stands_for * np.exp(np.clip(scores, -300, 300))
            whole, right = np.bincount(choice, odds), np.bincount(choice, odds * self._right)
            slopes = used[choice] * odds * (1 / whole[choice] - self._right / right[choice])
            gradient = self._signs.T @ slopes.astype(np.float32) + shrinkage * weights
            penalty = shrinkage * weights @ weights / 2
            return used @ np.log(whole / right) + penalty, gradient * steps

        start, limits = np.zeros(len(steps)), {"maxiter": MOST_ITERATIONS}
        return minimize(loss, start, jac=True, method="L-BFGS-B", options=limits).x * steps
