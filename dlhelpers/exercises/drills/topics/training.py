"""A step of gradient descent, with and without a penalty, and the size of the signal."""

from random import Random

import numpy as np

from dlhelpers import reference

from ..catalogue import topic
from ..drill import Drill, Mistake
from ..typesetting import number, term, times


def _stepped(w: float, dw: float, rate: float) -> float:
    updated = reference.update_parameters({"W1": np.array([[w]])}, {"dW1": np.array([[dw]])}, rate)
    return float(updated["W1"].item())


@topic("A step of gradient descent", after="05_training")
def gradient_step(rng: Random) -> Drill:
    w = rng.choice([-3, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 3])
    dw = rng.choice([-6, -4, -3, -2, 2, 3, 4, 6])
    rate = rng.choice([0.01, 0.1, 0.2, 0.5])
    openings = [
        f"A weight is $w = {w}$, and the backward pass gives $dw = {dw}$.",
        f"A weight stands at ${w}$. There the cost {'rises' if dw > 0 else 'falls'} as the weight "
        f"grows, with a slope of ${dw}$.",
    ]
    new = _stepped(w, dw, rate)
    return Drill(
        prompt=f"{rng.choice(openings)} With a learning rate of {rate}, what is the weight after "
        "one step of gradient descent?",
        value=new,
        working=f"The slope is {'positive' if dw > 0 else 'negative'}, so downhill is towards a "
        f"{'lower' if dw > 0 else 'higher'} weight: "
        rf"$w - \alpha \, dw = {w} - {times(rate, dw)} = {number(new)}$.",
        mistakes=[
            Mistake(
                "uphill",
                _stepped(w, -dw, rate),
                "a step uphill",
                "The gradient points to where the cost rises, so we subtract it.",
            ),
            Mistake(
                "rate_forgotten",
                _stepped(w, dw, 1),
                "the learning rate left out",
                "The slope holds only nearby, so the rate keeps the step short.",
            ),
            Mistake(
                "step_alone",
                new - w,
                "the step alone",
                "That is how far the weight moves. Add it to where the weight was.",
            ),
        ],
        given={"w": w, "dw": dw, "rate": rate},
    )


@topic("A step with an L2 penalty", after="10_diagnosis")
def l2_step(rng: Random) -> Drill:
    w, dw = rng.choice([-5, -4, -2, 2, 4, 5, 10]), rng.choice([-3, -2, -1, 1, 2, 3])
    rate, l2 = rng.choice([0.1, 0.5]), rng.choice([0.1, 0.2, 0.5])
    gradient = dw + l2 * w
    new = _stepped(w, gradient, rate)
    return Drill(
        prompt=rf"An L2 penalty adds $\frac{{\lambda}}{{2}} w^2$ to the cost for each weight, with "
        rf"$\lambda = {l2}$. One weight is $w = {w}$, and without the penalty its gradient is "
        f"${dw}$. What is the weight after one step, at a learning rate of {rate}?",
        value=new,
        working=r"The penalty's slope is $\lambda w$, which pulls the weight towards 0."
        f"\n\n- The whole gradient is ${dw} + {times(l2, w)} = {number(gradient)}$.\n"
        f"- The step gives ${w} - {rate} \\cdot {term(gradient)} = {number(new)}$.",
        mistakes=[
            Mistake(
                "penalty_forgotten",
                _stepped(w, dw, rate),
                "the penalty left out of the gradient",
                "A term in the cost changes training only through its gradient.",
            ),
            Mistake(
                "penalty_sign",
                _stepped(w, dw - l2 * w, rate),
                "the penalty's slope subtracted from the gradient",
                "That would push the weight away from 0. The step has a minus sign already.",
            ),
            Mistake(
                "penalty_doubled",
                _stepped(w, dw + 2 * l2 * w, rate),
                "the penalty's half forgotten",
                "The slope of $w^2$ is $2w$, and the half cancels that 2.",
            ),
            Mistake(
                "penalty_without_rate",
                _stepped(w, dw, rate) - l2 * w,
                "the penalty applied without the learning rate",
                "Its slope is part of the gradient, and the rate multiplies all of that.",
            ),
        ],
        given={"w": w, "dw": dw, "rate": rate, "l2": l2},
    )


@topic("A layer's effect on the signal's size", after="05_training")
def signal_size(rng: Random) -> Drill:
    return rng.choice([_one_layer, _many_layers, _steady_scale])(rng)


def _one_layer(rng: Random) -> Drill:
    n_prev, n = rng.sample([20, 40, 50, 100, 200, 400], 2)
    deviation = rng.choice([0.1, 0.2, 0.5])
    variance = deviation**2
    factor = n_prev * variance / 2
    effect = "explode" if factor > 1 else "vanish"
    if np.isclose(factor, 1):
        effect = "keep its size"
    return Drill(
        prompt=f"A ReLU layer of {n} units reads {n_prev} inputs. Its weights have a mean of 0 "
        f"and a standard deviation of {deviation}, and its biases are 0. By what factor do you "
        "expect it to multiply the signal's average square?",
        value=factor,
        working=f"The variance is $v = {deviation}^2 = {number(variance)}$. Each of the {n_prev} "
        "inputs contributes one $v$, and ReLU halves the result: "
        f"${times(n_prev, variance)} / 2 = {number(factor)}$. Through many layers with this "
        f"factor, the signal would {effect}.",
        mistakes=[
            _relu_forgotten(2 * factor),
            Mistake(
                "deviation_for_variance",
                n_prev * deviation / 2,
                "the standard deviation used as the variance",
                "We are following squares, so we need the weights' average square.",
            ),
            _own_width(n * variance / 2),
        ],
        given={"ask": "factor", "n_prev": n_prev, "n": n, "deviation": deviation},
    )


def _many_layers(rng: Random) -> Drill:
    n, depth = rng.choice([10, 20, 50, 100]), rng.randint(3, 5)
    factor = rng.choice([0.1, 0.5, 2, 3, 10])
    variance = 2 * factor / n
    return Drill(
        prompt=f"A signal passes through {depth} ReLU layers. Each has {n} inputs, biases of 0, "
        f"and weights with a mean of 0 and the variance $v = {number(variance)}$. By what factor "
        "do you expect them, together, to multiply its average square?",
        value=factor**depth,
        working=f"One layer multiplies it by $n v / 2 = {times(n, variance)} / 2 = {factor}$. "
        f"So {depth} layers multiply it by ${factor}^{depth} = {number(factor**depth)}$: "
        f"the signal {'explodes' if factor > 1 else 'vanishes'}.",
        mistakes=[
            _relu_forgotten((2 * factor) ** depth),
            Mistake(
                "factors_added",
                factor * depth,
                "the layers' factors added",
                "Each layer scales what the last one gave it, so the factors multiply.",
            ),
            Mistake(
                "one_layer",
                factor,
                "the factor of a single layer",
                "That is the right start. Every layer applies it again.",
            ),
        ],
        given={"ask": "depth", "n": n, "depth": depth, "variance": variance},
    )


def _steady_scale(rng: Random) -> Drill:
    n_prev, n = rng.sample([8, 32, 50, 200, 800], 2)
    deviation = (2 / n_prev) ** 0.5
    asks = [
        "What standard deviation does He initialisation give its weights?",
        "What standard deviation of its weights keeps the signal's size steady?",
    ]
    layers = [
        f"A ReLU layer of {n} units reads {n_prev} inputs.",
        f"A ReLU layer's $W$ has the shape $({n}, {n_prev})$.",
    ]
    return Drill(
        prompt=f"{rng.choice(layers)} {rng.choice(asks)}",
        value=deviation,
        working=f"With {n_prev} inputs, the layer multiplies the average square by "
        rf"${n_prev} \, v / 2$. That is 1 when $v = 2/{n_prev} = 1/{n_prev // 2}$, "
        rf"so the standard deviation is $\sqrt{{v}} = 1/{round(1 / deviation)}"
        f" = {number(deviation)}$.",
        mistakes=[
            Mistake(
                "variance_for_deviation",
                2 / n_prev,
                "the variance in place of the standard deviation",
                "One step remains: take the square root.",
            ),
            _own_width((2 / n) ** 0.5),
        ],
        given={"ask": "deviation", "n_prev": n_prev, "n": n},
    )


def _relu_forgotten(gives: float) -> Mistake:
    why = "ReLU sets the negative half of the sums to 0, which halves the average square."
    return Mistake("relu_forgotten", gives, "ReLU's half forgotten", why)


def _own_width(gives: float) -> Mistake:
    why = "A unit's sum has one term for each input. How many units stand beside it doesn't matter."
    return Mistake("own_width", gives, "the units counted in place of the inputs", why)
