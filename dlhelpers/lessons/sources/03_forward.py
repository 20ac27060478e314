# %% [markdown] id="title"
r"""
# 3 · The forward pass

In this lesson the two equations become a program that runs a network of any depth. Then you will use it to see what a hidden layer is *for*, by choosing its weights yourself. By the end you will be able to

- compute a network's predictions, and measure how wrong they are,
- tell from a cost whether a network has learnt anything,
- make a hidden layer draw any curve you like,
- explain how it lets a straight line separate classes that no straight line could.

**Time:** about 40 minutes up to the marked break, and 55 after it.

In the first cell, `bring_in` fetches your functions from lesson 2's notebook, so save that one first. The reference stands in for any that don't pass yet.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, data, hint, plots, widgets
from dlhelpers.workspace import Mine, bring_in, review, summary

mine = Mine()
bring_in("02_dimensions")

# %% id="review"
review("03_forward")

# %% [markdown] id="plan"
r"""
## The plan, and why we keep caches

Our network will answer a yes-or-no question. Its hidden layers use ReLU, and its one output unit uses the sigmoid, so that $A^{[L]}$ can be read as the probability of "yes".

The **forward pass** carries the data from $X$ to $A^{[L]}$. In the next lesson, a **backward pass** will go the other way, to find out how each parameter should change. In the figure, *linear* is a layer's first step, the weighted sums $Z = WA + b$.
"""

# %% id="flow"
plots.flow()

# %% [markdown] id="activations-text"
r"""
The backward pass will need values that the forward pass had in hand. Take one term of a weighted sum, $w \cdot a$. How much a change in $w$ matters depends on $a$; and how much a change in $z$ matters depends on the slope of $g$ at that very $z$. We could compute these again, but it is quicker to keep them.

So every forward function returns two things: its result, and a **cache** of what went into it. We spend memory to save time.

## The two activations

The **sigmoid**, $\sigma$, squeezes any number into the range from 0 to 1. ReLU you know from lesson 1.

$$\sigma(z) = \frac{1}{1 + e^{-z}} \qquad\qquad \text{ReLU}(z) = \max(0, z)$$
"""

# %% id="two-activations"
plots.activations("sigmoid", "relu")

# %% [markdown] id="sigmoid-text"
r"""
### Exercise: the sigmoid

`Z` is a whole array, and NumPy's functions, such as `np.exp`, work on every entry at once. Return both the result and the cache: `return A, Z`.
"""

# %% exercise="sigmoid" points=1

# %% [markdown] id="relu-text"
r"""
### Exercise: ReLU

Leave `Z` itself unchanged. It goes into the cache, and the backward pass will want to know which entries were negative.
"""

# %% exercise="relu" points=1

# %% [markdown] id="linear-text"
r"""
## One layer

### Exercise: the linear step

$$Z^{[l]} = W^{[l]} A^{[l-1]} + b^{[l]}$$

Here the argument `A` is the layer's input, $A^{[l-1]}$.
"""

# %% exercise="linear_forward"

# %% [markdown] id="layer-text"
r"""
### Exercise: a whole layer

Join the two steps by calling the functions that you have just written. Each returns a pair, so unpack it: `Z, linear_cache = linear_forward(...)`. The layer's cache is the two caches together, `(linear_cache, activation_cache)`.
"""

# %% exercise="linear_activation_forward"

# %% [markdown] id="network-text"
r"""
## The whole network

Examples can be processed all at once, but layers can't: each has to wait for the one before it. So here a `for` loop is the right tool.

### Exercise: the forward pass

Run $X$ through the whole network, and collect the caches on the way. The hidden layers use ReLU, and the last layer uses the sigmoid. You are not told $L$, so work it out from `parameters`. Your code should also work for $L = 1$, which is logistic regression.
"""

# %% exercise="L_model_forward" points=3 work="build"

# %% [markdown] id="first-run-text"
r"""
Let's run it on real data: 1,797 handwritten digits, each an image of 8 × 8 pixels that has been unrolled into a column of 64 numbers, from 0 for paper to 1 for ink. `digits` is a $(1, m)$ row that says which digit each one is. The question for the network is *"Is this digit odd?"*
"""

# %% id="first-run"
X, digits = data.load_digits()
Y = digits % 2  # 1 for odd, 0 for even

parameters = mine.initialize_parameters_deep([64, 20, 7, 1])
AL, caches = mine.L_model_forward(X, parameters)

for l in (1, 2, 3):
    linear_cache, Z = caches[l - 1]
    A_prev, W, b = linear_cache
    print(f"cache {l}:  A_prev {A_prev.shape}  W {W.shape}  b {b.shape}  Z {Z.shape}")
plots.digits(X, [f"{a:.2f}" for a in AL[0, :10]], "its probability of being odd")

# %% [markdown] id="cost-text"
r"""
The shapes are the ones that you learnt to predict. The probabilities mean nothing yet, since the weights are random. To improve them, we first need a number that says how bad they are.

## The cost

If the network says 0.8, it gives a probability of 0.8 to label 1, and so 0.2 to label 0. We judge it by the probability that it gave to the *true* label. The **loss** is minus the natural logarithm of that.

| It says | The label is | It gave the truth | Loss |
|--:|--:|--:|--:|
| 0.8 | 1 | 0.8 | 0.22 |
| 0.8 | 0 | 0.2 | 1.61 |
| 0.01 | 1 | 0.01 | 4.61 |

Why a logarithm? It makes the loss 0 for an answer that is certain and right, and sets no limit on the price of being certain and wrong.
"""

# %% id="losses"
plots.losses()

# %% [markdown] id="cost-exercise"
r"""
The **cost**, $J$, is the mean loss over the $m$ examples, and goes by the name of *cross-entropy*. For the three in the table it is 2.15.

### Exercise: the cost

Turn that into code, for a whole row of examples at once. Return one number, not an array. `np.log` is the natural logarithm. You need no loop and no `if`: a label is 0 or 1, so multiplying by it switches a term off or on.
"""

# %% exercise="compute_cost" work="derive"

# %% [markdown] ask="cost_of_a_shrug" topic="cost_by_hand" reply="number" within=0.01
r"""
**Predict.** A network shrugs, and answers 0.5 to everything. What is its cost, to two decimal places? Use a calculator if you like.

- [x] 0.693
- [ ] 0.5
  That is the probability that it gives to the truth. The loss is minus the logarithm of that.
- [ ] 0.301
  That is the logarithm to base 10. The cost uses the natural one.
- [ ] -0.693
  That is $\log 0.5$. The minus sign in the loss is there to make it positive.

**Why.** Whatever the label, the truth gets 0.5, so every loss is $-\log 0.5 = 0.693$. The untrained network does about as well. Learn to recognise that number.
"""

# %% id="baseline"
shrug = np.full(Y.shape, 0.5)
sure = np.where(Y == 1, 0.99, 0.01)

print(f"always 0.5            {mine.compute_cost(shrug, Y):.3f}")
print(f"untrained network     {mine.compute_cost(AL, Y):.3f}")
print(f"99 % sure, and right  {mine.compute_cost(sure, Y):.3f}")
print(f"99 % sure, and wrong  {mine.compute_cost(1 - sure, Y):.3f}")

# %% [markdown] ask="lopsided_cost" topic="cost_by_hand"
r"""
**Predict.** In a set of scans, 90 % are healthy. A network's cost on them has fallen to 0.33. What does that show?

- [ ] It has learnt a good deal, since it has halved the cost of a shrug.
  A shrug is the best constant only when the classes are balanced. Here there is a much cheaper way to ignore the scans.
- [ ] It gets about a third of the scans wrong.
  The cost isn't a share of mistakes. Calling every scan healthy would get only a tenth wrong.
- [x] Very little: it could do that without looking.

**Why.** Answering "90 % healthy" to every scan costs 0.325. So 0.693 is the cost of learning nothing only for balanced classes. Work out the figure for your own labels before you celebrate.
"""

# %% [markdown] id="constant-text"
r"""
## The cost of learning nothing

A cost means little until you have something to compare it with. The fairest comparison is a network that ignores its inputs, and gives every example the same probability, $a$. Anything that has learnt from the inputs should beat it clearly. (A random network may beat it by a hair, through luck.)

About half of our digits are odd. But many questions are lopsided: most emails aren't fraud, and most patients aren't ill.

### Exercise: the best constant

Find the $a$ that costs least on the labels `Y`, and return **its cost**. For nine 1s and one 0, you should get the scans' 0.325. You can experiment with `compute_cost` and `np.full(Y.shape, a)` until you see the rule, or write the cost in terms of $a$ and set its slope to 0.
"""

# %% exercise="constant_cost" points=3 work="derive"

# %% id="lopsided"
for ones in (50, 70, 90, 99):
    labels = np.array([[1] * ones + [0] * (100 - ones)])
    print(f"{ones} to {100 - ones:2}:  {mine.constant_cost(labels):.3f}")

# %% [markdown] id="stepper-text"
r"""
Here is your forward pass in slow motion, on a network of sizes `[2, 3, 1]` and four examples. Before each press of **next**, say to yourself what shape the result will have. Watch the caches fill.
"""

# %% id="stepper"
widgets.stepper(backward=False)

# %% [markdown] id="break"
r"""
## A good place for a break

You can now run a network and score it. The second half asks what goes on inside. When you come back, choose **Run > Run All Cells** to pick up where you were.
"""

# %% [markdown] id="menu"
r"""
## An activation for each layer

The notation $g^{[l]}$ promised that each layer may have its own activation. These are the usual ones.

| Name | $g(z)$ | Typical place |
|:--|:--|:--|
| `"relu"` | $\max(0, z)$ | hidden layers: the default |
| `"leaky_relu"` | $z$ if $z > 0$, else $0.01 z$ | hidden layers: never quite switches off |
| `"tanh"` | $\tanh z$ | hidden layers: smooth, and centred on 0 |
| `"sigmoid"` | $\sigma(z)$ | output: yes or no |
| `"softmax"` | $e^{z_i} / \sum_j e^{z_j}$ | output: one of several classes |
| `"linear"` | $z$ | output: any number |
"""

# %% id="more-activations"
plots.activations("leaky_relu", "tanh", "linear")

# %% [markdown] id="activate-text"
r"""
Softmax has no curve of its own, because it works on one example's whole column at once. It takes $e^z$ of each entry, and divides by their total, so that the column adds up to 1. Lesson 8 puts it to use.

### Exercise: an activation by name

Use your `relu` and `sigmoid`, and `np.tanh`. For leaky ReLU, `np.where(condition, a, b)` picks from `a` where the condition holds, and from `b` elsewhere. For softmax, `E.sum(axis=0)` gives the total of each column of an array `E`.
"""

# %% exercise="activate"

# %% [markdown] id="mixed-text"
r"""
### Exercise: a forward pass with any activations

Now let the caller choose each layer's activation, as in `["tanh", "relu", "linear"]`. Your `linear_activation_forward` knows only two of the names, so decide which of your other functions to build on. The caches must be the same as before.
"""

# %% exercise="mixed_forward" work="build"

# %% [markdown] id="collapse-text"
r"""
Now we can ask what the activations are for. The next cell makes one random network, with a single input, four hidden layers and 241 parameters. It runs it with three different hidden activations, and plots the output against the input.
"""

# %% [markdown] ask="all_linear"
r"""
**Predict.** With `"linear"` in all five layers, what will the plot look like?

- [ ] A smooth curve, with up to four turns.
  Five layers do multiply five weights together. But $x$ is never multiplied by itself, so no power of it can appear.
- [x] One straight line.
- [ ] Many straight pieces, joined at corners.
  A corner needs a unit that treats some inputs differently from others. A linear unit treats them all alike.

**Why.** It is a straight line whatever the seed, for all its 241 parameters. You will show why at the end of the lesson. ReLU joins straight pieces at corners, and tanh bends smoothly.
"""

# %% id="collapse"
rng = np.random.default_rng(0)  # try other seeds
layer_dims = [1, 8, 8, 8, 8, 1]
random_network = {
    name: rng.standard_normal(shape)
    for name, shape in mine.parameter_shapes(layer_dims).items()
}

x = np.linspace(-3, 3, 600).reshape(1, -1)
outputs = {}
for g in ("linear", "relu", "tanh"):
    outputs[g], _ = mine.mixed_forward(x, random_network, [g, g, g, g, "linear"])

plots.network_outputs(x, outputs, "the same weights with three activations")

# %% [markdown] id="ramps-text"
r"""
## Adding up ramps

Where does the ReLU network's shape come from? Take just one hidden layer, and look at one unit, with a weight of 1 and a bias of $-2$. It computes $\text{ReLU}(x - 2)$:

| $x$ | 0 | 1 | 2 | 3 | 4 |
|:--|--:|--:|--:|--:|--:|
| $\text{ReLU}(x - 2)$ | 0 | 0 | 0 | 1 | 2 |

That is a **ramp**: flat up to a corner at $x = 2$, and rising after it. The unit's bias places the corner. A linear output unit then multiplies each ramp by a weight, which may be negative, and adds them all up.
"""

# %% [markdown] ask="two_ramps" topic="forward_by_hand" reply="number"
r"""
**Predict.** A network computes $\text{ReLU}(x) - 3\,\text{ReLU}(x - 2)$. What is the slope of its output at $x = 4$?

- [x] -2
- [ ] -3
  That is the second ramp's slope. The first hasn't stopped: it goes on rising for ever.
- [ ] 1
  That is the slope before $x = 2$. By $x = 4$ the second unit has woken too.
- [ ] 4
  Both ramps are active, but the second is *subtracted*.

**Why.** Past $x = 2$ both units are active, and their slopes add: $1 - 3 = -2$. Each unit leaves the curve alone to the left of its corner, and bends it there.
"""

# %% [markdown] id="fit-text"
r"""
Now be the learning algorithm. Here are three units, each with a corner and an outgoing weight. **Fit the dashed wave**, until the largest gap is 0.25 or less. It is easiest to work from left to right.
"""

# %% id="ramps"
widgets.ramp_explorer()

# %% [markdown] id="ramp-network-text"
r"""
Six numbers, nudged until the error is small: that is all that training is. But this time you can do better than nudging, and calculate them.

### Exercise: choose the weights

Make a `[1, 3, 1]` network that draws straight lines from $(0, 1)$ to $(2, 5)$ to $(3, 2)$ to $(5, 3)$. Sketch it first. Return its parameters as arrays of the usual shapes, such as `"W1": np.array([[1], [1], [1]])`. Any weights that draw it will pass.
"""

# %% exercise="ramp_network" points=3 work="derive"

# %% [markdown] id="dots-text"
r"""
### Exercise: join any dots

What you did by hand, a function can do for any number of dots. `np.diff(v)` may help: it gives the differences between neighbours, so `[1, 5, 2]` becomes `[4, -3]`.
"""

# %% exercise="join_the_dots" points=4 work="build"

# %% id="any-curve"
def curve(x):
    return np.sin(x**2) + x / 2  # try one of your own


x = np.linspace(0, 4, 600).reshape(1, -1)
fits = {}
for units in (4, 12, 48):
    xs = np.linspace(0, 4, units + 1)
    network = mine.join_the_dots(xs, curve(xs))
    fits[f"{units} pieces"], _ = mine.mixed_forward(x, network, ["relu", "linear"])

plots.curve_fits(x, curve(x), fits)

# %% [markdown] id="universal-text"
r"""
With enough dots, you can follow any unbroken curve over a fixed range as closely as you like. You have just built the one-input case of the **universal approximation theorem**: one hidden layer is enough, if it is wide enough.

Notice what that doesn't promise. It doesn't say that the width is affordable, nor that training will find the weights. Lesson 6 takes up both.

## New coordinates

Back to yes-or-no questions, now with two inputs, so that each example is a point in a plane. An output unit says yes when its sum is above 0, where the sigmoid passes 0.5. By itself it is logistic regression, and all it can do is draw one straight line.

But it never sees the inputs. It sees the hidden layer's activations, and with two hidden units those are a point in a plane too. So **a hidden layer moves the points**. Here is one, with weights that we chose by hand:

$$a_1 = \text{ReLU}(x_1 - 0.5\,x_2 + 0.1),$$

$$a_2 = \text{ReLU}(-x_1 - 0.5\,x_2 + 0.1).$$

In a plane, a unit's corner becomes a **crease**: the line on which its sum is 0. It is silent on one side, and rises on the other. Below are some points, with the two creases dashed. Leave the slider alone until you have made the prediction.
"""

# %% id="moving-points"
widgets.layer_explorer()

# %% [markdown] ask="which_step_separates"
r"""
**Predict.** No straight line separates that valley of blue points from the orange ones. The layer moves them from $x$ to $z$, and then to $a$. When could a straight line first do it?

- [ ] At $z$, if the weights are well chosen.
  The linear step can turn, stretch and shift the plane. But a straight line among the $z$'s is a straight line among the $x$'s too, and there was none.
- [x] At $a$, after ReLU.
- [ ] Never: that takes a second hidden layer.
  The boundary among the inputs does have to bend. But one layer of ramps has just bent a curve for you.

**Why.** The linear step only lines the plane up, so that the creases become the axes. ReLU then presses everything negative on to them, so the middle of the valley lands in one spot, and the rest close by. Now drag **progress** slowly from 0 to 2. At the end, the straight line on the right and the bent one on the left are the *same* boundary.
"""

# %% [markdown] id="fence-text"
r"""
Follow one orange point from each side, and then a blue one. The blue ones end where $a_1 + a_2$ is below 0.4. So an output unit with the weights $-1$ and $-1$, and the bias 0.4, says yes to exactly those.

### Exercise: fence in a disc

Now the yes points are surrounded. They fill a disc of radius 0.45 round the origin, and the no points lie in a ring, from 0.7 to 0.95 away. Choose the weights of a `[2, 4, 1]` network, with ReLU and then a sigmoid, that gets every point right.

Draw it on paper. What could each hidden unit measure, so that one weighted sum of the four tells inside from outside? Test your idea on an axis and on a diagonal. The cell below the check draws your fence, right or wrong.
"""

# %% exercise="fence_network" points=4 work="build"

# %% id="fence"
points, labels = data.circles(noise=0)

plots.fence(points, labels, mine.attempt("fence_network"))

# %% [markdown] id="question-text"
r"""
The output unit is still only logistic regression. The hidden layer has handed it coordinates in which the question is easy. For 64 pixels nobody could choose those by hand, and so the next two lessons make the network find them.

### In your own words

Earlier, five linear layers drew nothing but a straight line. Explain why. Put $A^{[1]} = W^{[1]} X + b^{[1]}$ into the equation for $Z^{[2]}$ and multiply out. What does the result say about a network of 100 linear layers?
"""

# %% [markdown] question="written_forward"
r"""
**Model answer.** $Z^{[2]} = W^{[2]} (W^{[1]} X + b^{[1]}) + b^{[2]} = (W^{[2]} W^{[1]}) X + (W^{[2]} b^{[1]} + b^{[2]})$. That has the form $W X + b$, so two linear layers are one linear layer. The same step can be repeated, so 100 of them can compute nothing that a single one can't. Depth adds something only if there is a non-linear activation between the layers.

**Rubric.** 1 point: multiplies out to a single $W X + b$. 1 point: concludes that this holds at any depth, so non-linear activations are needed.
"""

# %% [markdown] id="recap"
r"""
## Recap

- The forward pass is one loop: a linear step and an activation, $L$ times. Each layer caches $A^{[l-1]}$, $W^{[l]}$, $b^{[l]}$ and $Z^{[l]}$.
- An example's loss is $-[\, y \log a + (1 - y) \log(1 - a) \,]$, and the cost is the mean loss.
- Learning nothing costs 0.693 for balanced classes, and less for lopsided ones: 0.325 at 90 to 10.
- Each ReLU unit adds one bend. Enough of them can follow any curve.
- A hidden layer gives the points new coordinates, in which a straight line may be enough. Without non-linear activations, any depth collapses into one layer.

**Next:** [lesson 4](04_backward.ipynb), where the caches are put to use.
"""

# %% id="summary"
summary("03_forward")
