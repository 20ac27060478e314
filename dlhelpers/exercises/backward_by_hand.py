"""The exercise on sending numbers back through a drawn graph."""

from dlhelpers.checking.evidence import Test, gives
from dlhelpers.checking.exercise import Exercise, Mistake, register
from dlhelpers.reference import backward

from .advice import TEACH_CHAIN_RULE, TEACH_SIGNS
from .samples import no_arguments

_TEACH_PRODUCT = (
    "Nudge each factor of 3 × 5 in turn: the slope for one is the value of the other (lesson 4, "
    "Back through a graph)."
)
_TEACH_ROUTES = (
    "Nudge a number that feeds two others, and follow both changes to the loss, where they add "
    "(lesson 4, Two routes)."
)


def _answered(key: str, *slips: list[float]) -> Test:
    return gives("", *(lambda slip=slip: {key: slip} for slip in slips))


def _wrong(*keys: str) -> Test:
    return lambda e: e.faulty("value") and e.fault and e.fault.name in keys


register(
    Exercise(
        backward.trace_backward,
        no_arguments,
        returns=("gradients",),
        spare_keys=r"db[12]",
        hints=(
            "Start on the right. The output is -1 and the target is 3. If the output rises by "
            "0.01, what happens to the distance between them?",
            "Each gradient is the one just to its right, times the slope of the step between. "
            "Where a weight multiplies a value, the slope for each of the two is the other one.",
            "dz2 is -1, so the top unit has dW2 = -1·5 and da1 = -1·2. A ReLU passes its da1 on "
            "only if its z1 was positive. x has three routes: add up weight times dz1 over them.",
        ),
        mistakes=(
            Mistake(
                "wrong-sign",
                _answered("dz2", [1]),
                "In the first graph the output was above its target. Here it is below, so "
                "ask again what a small rise does to the loss.",
                teach=TEACH_SIGNS,
            ),
            Mistake(
                "value-for-slope",
                _answered("dz2", [4], [-4]),
                "That is how far the output misses. Its gradient is something else: how fast "
                "the loss changes when the output is nudged.",
            ),
            Mistake(
                "chain-rule-missing",
                gives("", lambda: {"dW2": [5, 0, 4], "da1": [2, 4, -3], "dW1": [2, 2, 2]}),
                "Those are the slopes of one step alone. A gradient goes all the way to the "
                "loss, so multiply by the gradient that arrives from the right.",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "weights-for-input",
                gives("", lambda: {"dW2": [-2, -4, 3], "dW1": [-6, 0, 15]}),
                "Each weight was multiplied by its own value. A nudge to a weight is magnified "
                "by the other factor: the value that comes in along its line.",
                teach=_TEACH_PRODUCT,
            ),
            Mistake(
                "stale-activation",
                _answered("dW2", [-5, 3, -4]),
                "That uses z1. What these weights multiply is a1, which has been through ReLU.",
            ),
            Mistake(
                "input-for-weights",
                _answered("da1", [-5, 0, -4]),
                "Those are the weights' gradients again. A nudge to a1 is magnified by the "
                "weight that it meets.",
                teach=_TEACH_PRODUCT,
            ),
            Mistake(
                "gate-too-early",
                _answered("da1", [-2, 0, 3]),
                "The second a1 is 0, but if it were nudged the output would still move. The "
                "shut ReLU lies one step further back, between a1 and z1.",
            ),
            Mistake(
                "activation-skipped",
                _answered("dz1", [-2, -4, 3]),
                "The gradient went through all three ReLUs untouched. Nudge each z1 a little: "
                "does its a1 move?",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "mask-from-gradient",
                _answered("dz1", [0, 0, 3]),
                "ReLU was applied to the gradient. Whether a ReLU is open was settled on the way "
                "forward, by z1, and an open one passes a negative gradient too.",
                teach=TEACH_CHAIN_RULE,
            ),
            Mistake(
                "value-for-slope",
                _answered("dz1", [-10, 0, 12]),
                "That multiplies by ReLU's output. What counts is its slope, which is the same "
                "for every positive z1.",
            ),
            Mistake(
                "one-route",
                _answered("dx", [-6], [15], [-6, 0, 15]),
                "x feeds all three units, and a nudge to it travels along every route at once. "
                "Their effects on the loss make one number.",
                teach=_TEACH_ROUTES,
            ),
            Mistake(
                "routes-not-added",
                _answered("dx", [-90], [0], [3], [4.5]),
                "That is the product or the mean of the routes. Each route moves the loss by "
                "its own amount, and the loss moves by all those amounts together.",
                teach=_TEACH_ROUTES,
            ),
            Mistake(
                "weights-skipped",
                _answered("dx", [1]),
                "That adds up dz1 as it is. Each route from x passes through a weight first.",
                teach=_TEACH_ROUTES,
            ),
            Mistake(
                "one-step-back",
                _wrong("dz2", "dW2", "da1", "dz1", "dW1", "dx"),
                "Take the gradient just to the right of this one, and multiply it by the slope "
                "of the step between them. Mind the signs, and put the top unit first.",
            ),
        ),
        teach=(
            "Draw the graph with its forward values, and fill in the gradients from the right, "
            "testing one or two with a nudge."
        ),
        explanation=(
            "The output is below its target, so raising it lowers the loss, and the sweep starts "
            "from $-1$. At each product, a weight's gradient takes the value that it multiplied, "
            "and the value's gradient takes the weight. The second unit's $da$ is $-4$, but its "
            "ReLU was shut, so its $dz$ is 0 and nothing behind it gets any blame. The input has "
            r"three routes, which add: $3 \cdot (-2) + (-2) \cdot 0 + 5 \cdot 3 = 9$."
        ),
    )
)
