# %% [markdown] id="title"
r"""
# 4 · The backward pass

To lower the cost, we need to know for every parameter which way to move it. **Backpropagation** finds that out for all of them in one sweep. It has a reputation for being hard, but it is two rules of arithmetic, used over and over. By the end of this lesson you will be able to

- send gradients back through a network by hand,
- turn that into four matrix equations, and into code for any depth,
- derive a step that nobody has shown you, and test it without trusting anyone's algebra.

**Time:** about 55 minutes to the marked break, and as long again after it. **You need:** a pencil, and derivatives as they are taught at school.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, hint, plots, widgets
from dlhelpers.reference import mixed_cost
from dlhelpers.workspace import Mine, bring_in, review, summary

mine = Mine()
bring_in("02_dimensions", "03_forward")

# %% id="review"
review("04_backward")

# %% [markdown] id="one-weight"
r"""
## One weight, and a nudge

Here is about the smallest network there is. It multiplies the input 3 by a weight $w$, and the result by 4. It should answer 20. For now, the loss is simply the distance between its answer and that target.

Should $w$ go up or down, and how much does it matter? There is an easy way to find out. **Nudge** it, and watch.
"""

# %% id="nudge"
for w in (2, 2.01):
    z = 3 * w
    a = 4 * z
    loss = abs(a - 20)
    print(f"w = {w:.2f}   z = {z:.2f}   a = {a:.2f}   loss = {loss:.2f}")

# %% [markdown] id="gradient"
r"""
We moved $w$ by 0.01, and the loss moved by 0.12: twelve times as far. That ratio is the slope of the loss with respect to $w$, which we call the **gradient** of $w$, and write $dw = 12$. Any number in a network has one, and it always means the same thing:

> $dw$ answers the question: *if $w$ rises a little, how many times as far does the loss rise?*

(Books write $\partial\, \text{loss} / \partial w$. The curly $\partial$ is the $d$ of school calculus, with a reminder that the other weights are held still.)

We could have known the 12 without trying. Follow the nudge along its way.
"""

# %% id="one-route"
plots.one_route()

# %% [markdown] id="first-rule"
r"""
Each step magnifies the change that reaches it, by its own slope. So we have our first rule, which you know as the chain rule.

> **Rule 1. Along a route, multiply the slopes.**

It pays to multiply from the loss **backwards**, because then every partial product is a gradient too: $da = 1$, then $dz = 4 \times da = 4$, then $dw = 3 \times dz = 12$. Each gradient is *the slope of one step, times the gradient just after it*. You never have to look more than one step ahead.
"""

# %% [markdown] ask="use_a_gradient" reply="number" within=0.001
r"""
**Predict.** At $w = 2$ the loss is 4, and $dw = 12$. From those numbers alone, what will the loss be at $w = 1.9$?

- [x] 2.8
- [ ] 5.2
  The size of the change is right, but $w$ went *down*. A positive gradient says that the loss moves the same way as $w$.
- [ ] 3.9
  That moves the loss only as far as $w$ moved. The gradient says that it moves 12 times as far.
- [ ] 1.2
  That is how far the loss moves. Where does it end up?
- [ ] -1.2
  That is the change in the loss. Where does it end up?

**Why.** $w$ moves by $-0.1$, so the loss moves by $12 \times (-0.1) = -1.2$, from 4 to 2.8. This is why we want gradients: to lower the loss, move each weight *against* its own.
"""

# %% [markdown] id="fan-out"
r"""
## Two routes

In a real network, a number is read by every unit of the next layer. That is called a **fan-out**, and it gives a nudge several routes to the loss. Take $p = 3x$ and $q = 2x$, with $\text{loss} = 4p - 5q$.
"""

# %% id="two-routes"
plots.two_routes()

# %% [markdown] id="second-rule"
r"""
The nudge goes down both routes at once, and the loss feels both: $0.12 - 0.10 = 0.02$. So $dx = 3 \times 4 + 2 \times (-5) = 2$. Algebra agrees, since $4 \cdot 3x - 5 \cdot 2x$ is $2x$.

> **Rule 2. Where there are several routes, add them.**

You have used it before without knowing. In $x \cdot x$, a nudge to $x$ has two routes, one through each factor. Each has slope $x$, and together they make $2x$.

That is all the calculus in backpropagation. The rest is bookkeeping.

## Back through a graph

Let's keep the books for lesson 1's tiny network, with the input $x = (5, 2)$ and the target 4. It has only four kinds of step.

| Step | Its slope |
|:--|:--|
| a product, $w \cdot a$ | **the other factor**: $a$ if you nudge $w$, and $w$ if you nudge $a$ |
| adding a bias, or another product | 1 |
| ReLU | the slope of its graph at that $z$: for a positive $z$, 1 |
| the distance from the target | 1 if the output is above it, and −1 if it is below |

The **graph** below shows every number in the network. Step through it slowly. After the first few steps, work out each gradient before you press **next**; they come column by column, from right to left.
"""

# %% id="graph"
widgets.graph_stepper(x=(5, 2), y=4)

# %% [markdown] id="graph-text"
r"""
One sweep found all nine parameters' gradients, and no step took more than two multiplications. Nobody can change the inputs, so their gradients may seem a waste. But if there were another layer to the left, they would be just what it needed to carry on.
"""

# %% [markdown] ask="second_example" topic="backward_by_hand" reply="number"
r"""
**Predict.** The same network now gets $x = (1, -1)$, with the target 12. As in lesson 1, $z^{[1]} = (3, -4)$, $a^{[1]} = (3, 0)$ and the output is 10. What is the gradient of $W^{[1]}_{21}$, the weight from $x_1$ into the lower hidden unit?

- [x] 0
- [ ] 2
  That is $(-1) \times (-2) \times 1$: right for the loss and for both products, but it treats the ReLU between them as if its slope were 1. Look at that unit's $z$.
- [ ] -2
  That was this unit's $dz$ in the first example. Now the output is below its target, and, more to the point, this unit's $z$ is negative.
- [ ] 1
  That is the slope of the first step alone. The route goes on, through a ReLU and another weight.

**Why.** The unit's sum is $-4$. Nudge the weight and it becomes $-3.99$, which ReLU still turns into 0, so the loss never hears of it. ReLU is a **gate**: open, it passes the gradient back untouched; shut, it passes nothing. Step through the graph below to see where the gradient stops.
"""

# %% id="second-graph"
widgets.graph_stepper(x=(1, -1), y=12)

# %% [markdown] id="trace-text"
r"""
### Exercise: a backward pass by hand

Now a graph of your own, with one input and three hidden units. The forward pass is done, and the loss is again the distance from the target. Copy it on to paper, and fill in the gradients from right to left. Your answer has this form, with the top unit first in each list:

```python
return {
    "dz2": [...],
    "dW2": [..., ..., ...],
    "da1": [..., ..., ...],
    "dz1": [..., ..., ...],
    "dW1": [..., ..., ...],
    "dx": [...],
}
```
"""

# %% id="graph-to-trace"
widgets.graph_to_trace()

# %% exercise="trace_backward" points=3 work="derive"

# %% [markdown] id="linear-step"
r"""
## From numbers to matrices

You can now do backpropagation. What remains is to do it for whole layers and many examples at once, so that NumPy can take over the arithmetic.

Stand the tiny network's two examples side by side, as columns. Here is what went into layer 1, and the gradients that came back to its two sums:

$$A^{[0]} = \begin{bmatrix} 5 & 1 \\ 2 & -1 \end{bmatrix}, \qquad dZ^{[1]} = \begin{bmatrix} 3 & -3 \\ -2 & 0 \end{bmatrix}.$$

Each weight has one gradient from each example: its unit's $dz$, times the input that it multiplied. The cost $J$ is the mean of the losses, so its gradient is the mean of the two.

| Weight | Example 1 | Example 2 | Sum | Mean |
|:--|--:|--:|--:|--:|
| $W_{11}$ | $3 \cdot 5$ | $(-3) \cdot 1$ | 12 | 6 |
| $W_{12}$ | $3 \cdot 2$ | $(-3) \cdot (-1)$ | 9 | 4.5 |
| $W_{21}$ | $(-2) \cdot 5$ | $0 \cdot 1$ | −10 | −5 |
| $W_{22}$ | $(-2) \cdot 2$ | $0 \cdot (-1)$ | −4 | −2 |

Look at the line for $W_{12}$. It takes row 1 of $dZ$ and row 2 of $A$, multiplies them entry by entry, and adds up. A matrix product does just that, except that it pairs a row with a *column*. So turn the rows of $A$ into columns:

$$dZ \, A^T = \begin{bmatrix} 3 & -3 \\ -2 & 0 \end{bmatrix} \begin{bmatrix} 5 & 2 \\ 1 & -1 \end{bmatrix} = \begin{bmatrix} 12 & 9 \\ -10 & -4 \end{bmatrix}.$$

There are all four sums, each in its weight's place. **A sum over the examples is a matrix product.** Divide by $m$, and you have $dW$.
"""

# %% id="two-by-two"
A_prev = np.array([[5, 1], [2, -1]])
dZ = np.array([[3, -3], [-2, 0]])

dZ @ A_prev.T / 2

# %% [markdown] id="convention"
r"""
From here on, then, the $d$ has two slightly different jobs.

- $dA$ and $dZ$ have a column for each example, which holds the gradients of **that example's own loss**, as in the graphs.
- $dW$ and $db$ belong to parameters, which all examples share. They hold the gradients of **the cost**, and are the only place where a $1/m$ appears.

You are about to need a sum that is not part of a product. In NumPy, `axis` says which axis a sum uses up: 0 is the first size in the shape, and 1 the second.
"""

# %% [markdown] ask="sum_shape" topic="shapes" reply="shape"
r"""
**Predict.** `dZ` has 3 units and 7 examples. What is the shape of `dZ.sum(axis=1)`?

- [x] (3,)
- [ ] (3, 1)
  That is what one would like. But the axis that is summed over disappears altogether, unless you ask to keep it.
- [ ] (7,)
  `axis=1` names the axis that is used up, and not the one that is left.
- [ ] (1, 7)
  `axis=1` names the axis that is used up, which here has size 7.

**Why.** The seven columns are added together, and their axis is dropped. The result is flat, and you saw in lesson 2 what a flat array and a column make together. With `keepdims=True`, the axis stays, with size 1.
"""

# %% id="sums"
dZ = np.ones((3, 7))

print("axis=0               ", dZ.sum(axis=0).shape)
print("axis=1               ", dZ.sum(axis=1).shape)
print("axis=1, keepdims=True", dZ.sum(axis=1, keepdims=True).shape)

# %% [markdown] id="linear-text"
r"""
### Exercise: the linear step

Given a layer's $dZ$, return its three other gradients. You have the formula for $dW$. Find the other two in the same way: recall what the graphs did for one bias and for one input, and look for the array operation that does it for all of them. The cache holds what you need from the forward pass.

Try your formulas on paper first, on layer 1 of the tiny network:

$$dZ = \begin{bmatrix} 3 & -3 \\ -2 & 0 \end{bmatrix}, \qquad W = \begin{bmatrix} 2 & -1 \\ 1 & 2 \end{bmatrix}.$$

$db$ should be the mean of what the two graphs found, and $dA^{[0]}$ should have a column from each:

$$db = \begin{bmatrix} 0 \\ -1 \end{bmatrix}, \qquad dA^{[0]} = \begin{bmatrix} 4 & -6 \\ -7 & 3 \end{bmatrix}.$$

That 4 was the fan-out $2 \cdot 3 + 1 \cdot (-2)$. Where in $W$ and in $dZ$ do those numbers stand?
"""

# %% exercise="linear_backward" points=3 work="derive"

# %% [markdown] id="activation-step"
r"""
## Back through an activation

This step is easier, because there is no fan-out: each $z$ feeds its own $a = g(z)$, and nothing else. The slope of the step is $g'(z)$. So rule 1 applies to each entry separately, and with $\odot$ for multiplying entry by entry (NumPy's `*`),

$$dZ = dA \odot g'(Z).$$

You know ReLU's slope. (At exactly 0 it has a corner, and either 0 or 1 will do.) For the sigmoid, write $s$ for $\sigma(z)$, and differentiate:

$$\sigma'(z) = \frac{e^{-z}}{(1 + e^{-z})^2} = \frac{1}{1 + e^{-z}} \cdot \frac{e^{-z}}{1 + e^{-z}} = s \, (1 - s).$$
"""

# %% id="slopes"
plots.slopes()

# %% [markdown] id="relu-text"
r"""
### Exercise: back through ReLU

The cache holds $Z$, which says which gates were open on the way forward. Build a new array, and leave `dA` as it is.
"""

# %% exercise="relu_backward" points=1

# %% [markdown] id="sigmoid-text"
r"""
### Exercise: back through the sigmoid

The cache holds $Z$, and the slope is written in terms of $s$. Your `sigmoid` from lesson 3 is available here.
"""

# %% exercise="sigmoid_backward" points=1

# %% [markdown] id="layer-text"
r"""
### Exercise: a whole layer

The forward step went linear, then activation. Undo them in the opposite order, giving each function its own part of the cache.
"""

# %% exercise="linear_activation_backward"

# %% [markdown] id="four-equations"
r"""
## The four equations

Here is what you have built, in the form in which books print it. For layer $l$:

$$dZ^{[l]} = dA^{[l]} \odot g^{[l]\,\prime}\big(Z^{[l]}\big) \tag{1}$$

$$dW^{[l]} = \frac{1}{m} \, dZ^{[l]} \, A^{[l-1]\,T} \tag{2}$$

$$db^{[l]} = \frac{1}{m} \sum_{\text{columns}} dZ^{[l]} \tag{3}$$

$$dA^{[l-1]} = W^{[l]\,T} \, dZ^{[l]} \tag{4}$$

Equation (1) is rule 1. The other three are rule 2: a parameter reaches the cost through every *example*, and an input reaches the loss through every *unit*. If you forget where a transpose goes, write down the shapes as in lesson 2. Only one arrangement fits.

## A good place for a break

The hard part is behind you. When you come back, choose **Run > Run All Cells**, and carry on from here.
"""

# %% [markdown] id="idea"
r"""
## The whole sweep

Each layer is told $dA^{[l]}$, works out its own $dW$ and $db$, and hands back $dA^{[l-1]}$, which is exactly what the layer before it needs to be told. In the figure, follow the red arrows from right to left.
"""

# %% id="flow"
plots.flow()

# %% [markdown] id="start"
r"""
## Where the sweep starts

People picture the layers as a stack, and call the output layer the *top*. Nobody hands the top layer its gradient; that comes from the loss. Our real network ends in a sigmoid, and its loss is the cross-entropy of lesson 3, $-[\, y \log a + (1 - y) \log(1 - a) \,]$. Since the slope of $\log a$ is $1/a$,

$$da = -\frac{y}{a} + \frac{1 - y}{1 - a} = \frac{a - y}{a \, (1 - a)}.$$

Equation (1) multiplies this by the sigmoid's slope, which is $a \, (1 - a)$. The denominator cancels, and what is left could not be simpler:

$$dZ^{[L]} = A^{[L]} - Y.$$

The signal that starts the sweep is just *prediction minus truth*. Notice that it is $dZ$, not $dA$: the sigmoid has already been dealt with.

Before you write the sweep, walk through one. The first five operations are the forward pass. From there on, watch which array each step takes from a cache.
"""

# %% id="stepper"
widgets.stepper()

# %% [markdown] id="backward-text"
r"""
### Exercise: the backward pass

Write the sweep for the network of `L_model_forward`: ReLU in the hidden layers, a sigmoid on top, and any depth, even $L = 1$. Use the functions that you have written, and think about which one suits the top layer. Lists count from 0, so layer $l$'s cache is `caches[l - 1]`; and `range(3, 0, -1)` counts 3, 2, 1.
"""

# %% exercise="L_model_backward" points=3 work="build"

# %% [markdown] id="checking"
r"""
## Trust, but measure

A wrong gradient seldom crashes. Often the network even learns, only worse than it should. And outside this course there is no `check` to ask. So how can you know?

Go back to where we began, and nudge. On a curve it is more accurate to go both ways, so move one parameter $\theta$ up and down by a small $\varepsilon$:

$$d\theta \approx \frac{J(\theta + \varepsilon) - J(\theta - \varepsilon)}{2 \varepsilon}.$$

This needs only the forward pass, so it is an independent witness.
"""

# %% [markdown] ask="nudge_size"
r"""
**Predict.** The next cell measures the slope of $e^\theta$ at $\theta = 1$, which is known to be $e$. As $\varepsilon$ shrinks from $10^{-1}$ to $10^{-14}$, what happens to the error?

- [ ] It falls all the way, as the definition of a derivative promises.
  In mathematics it does. But a computer keeps only about 16 digits, and in the end the two values agree in nearly all of them.
- [ ] It falls, and then stays level at the computer's precision.
  The rounding in the two values does stay level. But it is then divided by $2 \varepsilon$, which keeps shrinking.
- [x] It falls, and then rises again.

**Why.** With a large nudge, the curve bends between the two points. With a tiny one, the difference between the two values is mostly rounding. From $10^{-7}$ to $10^{-5}$ or so, both errors are small.
"""

# %% id="epsilon"
epsilons = 10.0 ** np.arange(-14, 0)
errors = []
for epsilon in epsilons:
    slope = (np.exp(1 + epsilon) - np.exp(1 - epsilon)) / (2 * epsilon)
    errors.append(abs(slope - np.e))

plots.nudge_errors(epsilons, errors)

# %% [markdown] id="numerical-text"
r"""
### Exercise: measure a gradient

Apply the formula to each entry of one array, such as `parameters["W2"]`, in turn. `cost_of(parameters)` gives you $J$. The loop `for index in np.ndindex(array.shape)` visits every position, and `array[index]` is the entry there. If you nudge an entry in place, put it back before you move on.
"""

# %% exercise="numerical_gradient"

# %% [markdown] id="gradient-check-text"
r"""
### Exercise: the gradient check

Is a difference of 0.001 small? That depends on the size of the gradient, so we use the **relative error**. For each parameter, it compares the gradient that backpropagation *claims* with the one that nudging *measures*:

$$\frac{\lVert \text{claimed} - \text{measured} \rVert}{\lVert \text{claimed} \rVert + \lVert \text{measured} \rVert + 10^{-12}}.$$

$\lVert \cdot \rVert$ is the **norm**, `np.linalg.norm`: the square root of the sum of an array's squared entries. The $10^{-12}$, `1e-12`, only prevents $0/0$. Below about $10^{-6}$, the gradient is right. Above $10^{-3}$, look for a bug.
"""

# %% exercise="gradient_check"

# %% [markdown] id="run-check-text"
r"""
Now put your own network on trial. We give it random biases, for a reason: with biases of 0, a unit whose inputs are all 0 sits exactly on ReLU's corner. A nudge there straddles two slopes, and would accuse correct code.
"""

# %% id="run-check"
rng = np.random.default_rng(0)
X = rng.standard_normal((5, 20))
Y = rng.integers(0, 2, size=(1, 20))
parameters = {
    name: 0.5 * rng.standard_normal(shape)
    for name, shape in mine.parameter_shapes([5, 8, 7, 6, 1]).items()
}


def cost_of(parameters):
    AL, _ = mine.L_model_forward(X, parameters)
    return mine.compute_cost(AL, Y)


AL, caches = mine.L_model_forward(X, parameters)
grads = mine.L_model_backward(AL, Y, caches)

for name, error in mine.gradient_check(cost_of, parameters, grads).items():
    print(f"{name}  {error:.0e}")

# %% [markdown] id="sabotage-text"
r"""
Two calculations that share no calculus agree to many digits.

A test is worth something only if it can fail, so let's plant a bug. We tamper with layer 2's cache, so that the backward pass believes that every ReLU there was open. It is as if we had forgotten that layer's `relu_backward`.
"""

# %% [markdown] ask="spoilt_layers" topic="planted_bug"
r"""
**Predict.** The network has four layers. Whose gradients will be wrong?

- [ ] Those of layer 2 alone.
  The bug is in layer 2, but that layer also hands a $dA$ down, which is made from its wrong $dZ$.
- [x] Those of layers 1 and 2.
- [ ] Those of layers 2, 3 and 4.
  That is how a bug in the *forward* pass spreads. Gradients travel the other way.
- [ ] Those of all four layers.
  Layers 4 and 3 have their gradients before the sweep reaches the bug.

**Why.** The bug spoils its own layer and flows down into the one below, while the layers above never see it. So when a gradient check fails, look at the **highest** layer that is wrong.
"""

# %% id="sabotage"
linear_cache, Z = caches[1]  # layer 2
tampered = [caches[0], (linear_cache, np.abs(Z)), caches[2], caches[3]]
buggy = mine.L_model_backward(AL, Y, tampered)

for name, error in mine.gradient_check(cost_of, parameters, buggy).items():
    print(f"{name}  {error:.0e}  {'wrong' if error > 1e-3 else ''}")

# %% [markdown] id="on-your-own"
r"""
## On your own

Sooner or later you will need a step that is in none of your notes. You have all that it takes: two rules to derive it, and a test to tell you whether you are right.

Start with tanh. Find its slope on paper. The quotient rule says that $u / v$ has the slope $(u'v - uv') / v^2$, and

$$\tanh z = \frac{e^z - e^{-z}}{e^z + e^{-z}}.$$

The cell below puts a claim on trial before your own `gradient_check`. Its cost is the sum of the activations, so every $dA$ is 1, and $dZ$ is the slope itself. The claim that is there now is wrong. Put yours in its place, and run the cell until the error falls below $10^{-6}$.
"""

# %% id="tanh-trial"
Z = np.array([[-2.0, -0.5, 0.3], [0.0, 1.0, 2.5]])

claimed = np.tanh(Z) * (1 - np.tanh(Z))  # wrong: put your slope here


def sum_of_tanh(values):
    return np.sum(np.tanh(values["Z"]))


error = mine.gradient_check(sum_of_tanh, {"Z": Z}, {"dZ": claimed})["Z"]
print(f"relative error {error:.0e}")

# %% [markdown] id="activate-text"
r"""
### Exercise: back through any activation

Write the partner of lesson 3's `activate`. You have functions for two of its activations, and have just derived a third. That leaves `"leaky_relu"`, which is $z$ if $z > 0$ and otherwise $0.01 z$, and `"linear"`, which is $z$. Leave out softmax.
"""

# %% exercise="activate_backward" points=3 work="derive"

# %% [markdown] id="squared-error-text"
r"""
### Exercise: another loss

To predict a quantity, such as a price, the usual loss is **half the squared error**, added up over the output units if there are several:

$$\text{loss} = \tfrac{1}{2} (a - y)^2, \qquad a = g(z).$$

Derive the $dZ^{[L]}$ from which the sweep now starts, for any output activation $g$. Here is another trial, with $g = \tanh$ and one example. Make it pass, and then write the function, using your `activate` and `activate_backward`.
"""

# %% id="squared-error-trial"
Z = np.array([[-1.0], [0.4], [2.0]])
y = np.array([[0.5], [-0.3], [0.0]])

claimed = np.tanh(Z) - y  # it worked for cross-entropy: put your dZ here


def half_squared_error(values):
    return np.sum((np.tanh(values["Z"]) - y) ** 2) / 2


error = mine.gradient_check(half_squared_error, {"Z": Z}, {"dZ": claimed})["Z"]
print(f"relative error {error:.0e}")

# %% exercise="squared_error_backward" points=2 work="derive"

# %% [markdown] id="mixed-text"
r"""
### Exercise: a backward pass with any activations

Last, the partner of `mixed_forward`. Each hidden layer has its own activation. The output layer's comes with a loss to match: cross-entropy for `"sigmoid"`, and half the squared error for `"linear"`. Work out where each of these sweeps starts before you write any code. (Take one on trust until lesson 8: `"softmax"` starts just as the sigmoid does.)
"""

# %% exercise="mixed_backward" points=3 work="build"

# %% [markdown] id="final-trial-text"
r"""
Did you notice that all three sweeps start from $A^{[L]} - Y$? That is no accident: it is why each of those outputs is paired with its loss.

Here is the last trial: four different activations, two outputs, and the squared error. The course supplies `mixed_cost`, which computes the cost that goes with an output activation.
"""

# %% id="final-trial"
rng = np.random.default_rng(1)
inputs, targets = rng.standard_normal((5, 20)), rng.standard_normal((2, 20))
activations = ["tanh", "leaky_relu", "sigmoid", "linear"]
network = {
    name: 0.5 * rng.standard_normal(shape)
    for name, shape in mine.parameter_shapes([5, 8, 7, 6, 2]).items()
}


def squared_cost_of(parameters):
    outputs, _ = mine.mixed_forward(inputs, parameters, activations)
    return mixed_cost(outputs, targets, "linear")


outputs, mixed_caches = mine.mixed_forward(inputs, network, activations)
grads = mine.mixed_backward(outputs, targets, mixed_caches, activations)

errors = mine.gradient_check(squared_cost_of, network, grads)
print(f"the largest of {len(errors)} relative errors is {max(errors.values()):.0e}")

# %% [markdown] id="question-text"
r"""
### In your own words

Nudging needs no calculus and is hard to get wrong. Why don't we train with it, and forget about backpropagation? Count the passes through the network that each method needs for one whole gradient, if there are a million parameters.
"""

# %% [markdown] question="written_backward"
r"""
**Model answer.** Nudging needs two forward passes for each parameter: two million for one gradient, and again at every step of training. Backpropagation needs one forward and one backward pass, however many parameters there are, because each layer's $dZ$ is computed once and shared by all of its weights and by all the layers below. The backward pass has two matrix products for each one of the forward pass, so the total is about three forward passes. Nudging is for checking small networks.

**Rubric.** 1 point: nudging takes two forward passes for each parameter. 1 point: backpropagation gets all gradients from one forward and one backward pass.
"""

# %% [markdown] id="recap"
r"""
## Recap

- A number's gradient says how many times as far the loss moves when that number is nudged.
- Along a route, multiply the slopes. Where there are several routes, add them. Working from the loss backwards, each gradient takes one step.
- For a whole layer, those sums are matrix products:

$$dZ^{[l]} = dA^{[l]} \odot g^{[l]\,\prime}\big(Z^{[l]}\big), \qquad dA^{[l-1]} = W^{[l]\,T} dZ^{[l]},$$

$$dW^{[l]} = \tfrac{1}{m} \, dZ^{[l]} A^{[l-1]\,T}, \qquad db^{[l]} = \tfrac{1}{m} \sum_{\text{columns}} dZ^{[l]}.$$

- The loss decides where the sweep starts. For a sigmoid with cross-entropy, and for a linear output with half the squared error, that is $dZ^{[L]} = A^{[L]} - Y$.
- Whenever you write a backward pass, check it against nudging on a small network. If it fails, look at the highest layer that is wrong.

**Next:** [lesson 5](05_training.ipynb), where your network learns to read handwriting.
"""

# %% id="summary"
summary("04_backward")
