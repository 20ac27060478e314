# %% [markdown] id="title"
r"""
# 2 · Getting the dimensions right

When a network misbehaves, the first thing to check is the shape of its arrays. It costs nothing, and it finds a great many bugs. By the end of this lesson you will be able to

- derive the shape of every array in a network, derivatives included,
- say what broadcasting will do before it does it,
- create the parameters of a network of any size,
- catch the shape bugs that NumPy does not report.

**Time:** about 45 minutes.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, hint, plots, widgets
from dlhelpers.workspace import Mine, review, summary

mine = Mine()

# %% id="review"
review("02_dimensions")

# %% [markdown] id="one-example"
r"""
## One example

You don't have to memorise any shapes, because they all follow from one rule. In a matrix product the inner sizes must agree, and the outer sizes remain:

$$(p, q) \ @ \ (q, r) \ \to \ (p, r).$$

Take a layer with 5 inputs and 3 units. One example enters as a column $a^{[l-1]}$ of shape $(5, 1)$, and must leave as a column $z^{[l]}$ of shape $(3, 1)$.
"""

# %% [markdown] ask="shape_of_w" topic="shapes" reply="shape"
r"""
**Predict.** In $z^{[l]} = W^{[l]} a^{[l-1]} + b^{[l]}$, what shape must $W^{[l]}$ have?

- [x] (3, 5)
- [ ] (5, 3)
  "From 5 to 3" is how we read a diagram, but $W$ stands on the left of the product, so it is its *second* size that must meet the input's 5.
- [ ] (3, 1)
  That is one number for each unit, like the bias. Each unit needs a weight for every input.

**Why.** Only a $(3, 5)$ turns a $(5, 1)$ into a $(3, 1)$. It has a row for each unit, and a column for each input.
"""

# %% id="one-example-figure"
plots.layer_shapes(n_prev=5, n=3, m=1)

# %% [markdown] id="parameter-shapes-text"
r"""
The bias is added to the product, so it has the product's shape. The activation function works on the entries one by one, so $a$ has the shape of $z$.

### Exercise: the shapes of the parameters

Throughout the course, a network's parameters live in one dictionary, with the keys `"W1"`, `"b1"`, `"W2"` and so on; `f"W{l}"` builds such a key. Carry the reasoning over to any layer, and return the shape that belongs under each key, as a tuple: `{"W1": (rows, columns), "b1": ...}`.
"""

# %% exercise="parameter_shapes" work="derive"

# %% [markdown] id="many-examples"
r"""
## Many examples

We could loop over the examples, but there is no need. A matrix product treats each column on its right separately, so we stand $m$ examples side by side, **one in each column**, and multiply once.
"""

# %% [markdown] ask="what_grows" topic="shapes"
r"""
**Predict.** With $m = 7$ examples in place of one, which arrays change shape?

- [ ] Only the input.
  The input does grow. But each example needs an answer of its own, so look at what comes out as well.
- [x] The input and $z$.
- [ ] The input, $z$ and $b$.
  $b$ is added to $z$, so it seems that it must grow with it. But a bias belongs to a unit, and the units haven't changed.
- [ ] The input, $z$, $b$ and $W$.
  More data sounds like a bigger network. But then a network trained on 7 examples couldn't be used on 8.

**Why.** Only the data grow. $W$ and $b$ *are* the network, and the network is the same whatever you show it.
"""

# %% id="many-examples-figure"
plots.layer_shapes(n_prev=5, n=3, m=7)

# %% [markdown] id="activation-shapes-text"
r"""
Spreadsheets and most libraries put one example in each *row*. If your data come that way, take the **transpose**, which turns rows into columns, and so $(p, q)$ into $(q, p)$. It is written $X^T$, or `X.T` in NumPy.

### Exercise: the shapes of the data

Return the shape of every array that the examples pass through, under the keys `"A0"` (which is $X$), `"Z1"`, `"A1"`, `"Z2"` and so on.
"""

# %% exercise="activation_shapes" work="derive"

# %% [markdown] id="broadcasting-text"
r"""
## Broadcasting

So $W^{[l]}$ is $(n^{[l]}, n^{[l-1]})$ and $b^{[l]}$ is $(n^{[l]}, 1)$, while $Z^{[l]}$ and $A^{[l]}$ are $(n^{[l]}, m)$. That leaves something odd in the last figure: it adds a $(3, 1)$ column to a $(3, 7)$ matrix. NumPy allows that by **broadcasting**. It lines the two shapes up from the right, and wherever one has a size of 1, or no size at all, it acts as if that array were copied until the sizes match.
"""

# %% id="broadcasting-column"
WA = np.array([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
b = np.array([[100], [200], [300]])

plots.broadcasting(WA, b)

# %% [markdown] id="broadcasting-flat-text"
r"""
That is just what a layer needs: each unit adds its own bias, the same for every example.

But broadcasting does not know what you meant. An array of shape `(3,)` is **flat**: it has one axis, and is neither a row nor a column.
"""

# %% [markdown] ask="column_plus_flat" topic="broadcasting" reply="shape"
r"""
**Predict.** What is the shape of a `(3, 1)` column plus a flat `(3,)`? Line the two up from the right.

- [x] (3, 3)
- [ ] (3, 1)
  Both hold three numbers, so adding them in pairs is what anyone would mean. But from the right, the flat array's 3 meets the column's 1.
- [ ] (3,)
  Broadcasting only ever stretches. It never takes an axis away.
- [ ] (1, 3)
  The flat array does act as a row. But the column still has its three rows, and the row is copied to match them.

**Why.** Lined up from the right, `(3,)` acts as a row, `(1, 3)`. The row is copied down and the column across. Three numbers plus three numbers make nine, and there is no error.
"""

# %% id="broadcasting-flat"
column = np.array([[1], [2], [3]])
flat = np.array([100, 200, 300])

plots.broadcasting(column, flat)

# %% [markdown] id="derivatives"
r"""
Remember this picture; you will meet it again before the lesson ends.

## The shapes of derivatives

To train a network we will ask, of each single weight, how the **cost** (a number that says how wrong the network is) changes when that weight changes. That is one number for each weight, so we keep the answers in an array just like $W^{[l]}$, and call it $dW^{[l]}$. The same goes for $db$, $dZ$ and $dA$. Lesson 4 computes them, but you can know their shapes today:

> **A derivative has the shape of the array that it belongs to:** $dW$ like $W$, $db$ like $b$, and so on.

### Exercise: predict five shapes

For the network `[64, 20, 7, 1]` and $m = 300$, work out the shapes of $dW^{[1]}$, $db^{[2]}$, $dZ^{[2]}$, $dW^{[3]}$ and $dA^{[0]}$ by hand. Then practise on the sliders below: before you move one, say which shapes in the table will change.
"""

# %% exercise="predict_shapes" work="derive"

# %% id="explorer"
widgets.network_explorer(hidden_layers=3, width=6, inputs=10, m=50)

# %% [markdown] id="initialize-text"
r"""
## Creating the parameters

Now that we know the shapes, what should go in them before training starts?

**The weights must be random.** If two units of a layer start with the same weights, in and out, they compute the same thing and get the same correction, and they stay twins for ever. Random weights break the tie. That done, the biases can simply start at 0.

**The weights must suit the layer's size.** A unit adds up $n^{[l-1]}$ products, so the size of its sum depends on the width of the layer before it. We will draw from the *standard normal* distribution, the bell curve round 0, and measure a typical size by the *standard deviation*, which for that curve is 1.
"""

# %% [markdown] ask="size_of_a_sum" reply="number" within=3
r"""
**Predict.** A unit adds up 100 products, each of size about 1, and each as likely to be negative as positive. About how large is the sum, leaving its sign aside?

- [x] 10
- [ ] 100
  That would be so if all the terms pulled the same way. Here about half pull each way.
- [ ] 50
  Half of the terms are positive, but the other half pull back against them.
- [ ] 0.5
  The terms do cancel *on average*. But 100 coins seldom give exactly 50 heads, and the more coins, the larger the usual gap.

**Why.** Random terms partly cancel, and a sum of $n$ of them is typically $\sqrt{n}$ times the size of one. So a wide layer's sums would be larger than a narrow one's, unless its weights are smaller by that same factor.
"""

# %% id="sum-sizes"
rng = np.random.default_rng(0)  # a source of random numbers, with seed 0

for n_prev in (4, 100, 2500):
    A_prev = rng.standard_normal((n_prev, 200))  # mean 0, standard deviation 1
    W = rng.standard_normal((50, n_prev))
    print(f"{n_prev:5} inputs: sums of size {(W @ A_prev).std():4.1f}")

# %% [markdown] id="initialize-exercise"
r"""
### Exercise: initialise a deep network

Draw each $W^{[l]}$ from the standard normal distribution, and scale it so that the layer's sums have a size of about 1, however many inputs it has. The three sizes that were just printed tell you how. Make each $b^{[l]}$ with `np.zeros`. Inside your function, create one generator, `rng`, from `seed`, so that your results can be repeated. From here on, code writes $n^{[l]}$ as `n_l`, $n^{[l-1]}$ as `n_prev`, and $A^{[l-1]}$ as `A_prev`.

(You may have seen a fixed scale of 0.01 elsewhere. The check accepts that too, and lesson 5 shows where it breaks down.)
"""

# %% exercise="initialize_parameters_deep" points=3 work="build"

# %% id="initialize-demo"
parameters = mine.initialize_parameters_deep([64, 20, 7, 1])

for name, array in parameters.items():
    print(f"{name}  shape {array.shape!s:9} standard deviation {array.std():.2f}")

# %% [markdown] id="hunt"
r"""
## A hunt for silent bugs

A shape error that crashes is a gift: it tells you where to look. The costly ones run happily and give wrong numbers. Here are two, of the kind that everybody writes sooner or later.

### Exercise: the layer that passed its test

The author of this function tested it, saw the right shape, and moved on. It has **two** bugs.
"""

# %% id="suspect-layer"
def suspect_layer(A_prev, W, biases):
    return W.T @ A_prev + biases


A_prev = np.ones((3, 3))
W = np.array([[1, 2, 3], [0, 0, 0], [0, 0, 0]])
biases = np.array([100, 200, 300])  # flat, as it came from a file

suspect_layer(A_prev, W, biases)

# %% [markdown] id="repair-layer-text"
r"""
The three examples are identical, so the three columns of the result should be too. The first unit should give $1 + 2 + 3 + 100 = 106$ in each. Try the function with 5 inputs, 3 units and 7 examples (`np.ones((5, 7))` will do for `A_prev`), and see what happens. Then write a correct version. `reshape(-1, 1)` turns any array into a column; the $-1$ means "as many rows as it takes".
"""

# %% exercise="repaired_layer" work="debug"

# %% [markdown] id="suspect-accuracy-text"
r"""
The author's test of the shape could not fail, because every size in it was 3: a square matrix has the shape of its own transpose. **Test with sizes that are all different.** The checks in this course do.

### Exercise: the perfect classifier
"""

# %% [markdown] ask="perfect_classifier" topic="broadcasting" reply="percent" within=1
r"""
**Predict.** The four predictions in the code below this question are all correct. Read it, and mind the shapes. What accuracy will it report?

- [x] 50
- [ ] 100
  That is what its author meant. But look at the two shapes on either side of `==`.
- [ ] 25
  Of all the pairs, a quarter compare a prediction with its own label. But some of the other pairs agree too, by chance.
- [ ] 0
  The shapes differ, but NumPy doesn't call the arrays unequal for that. It broadcasts them.

**Why.** A flat `(4,)` against a `(4, 1)` column broadcasts to `(4, 4)`, so every prediction is compared with every label. Each agrees with two of the four.
"""

# %% id="suspect-accuracy"
def suspect_accuracy(predictions, labels):
    return np.mean(predictions == labels)


predictions = np.array([1, 0, 0, 1])
labels = np.array([[1], [0], [0], [1]])  # one column of a table

print(f"{suspect_accuracy(predictions, labels):.0%}")

# %% [markdown] id="repair-accuracy-text"
r"""
Print `predictions == labels` to see what the function really compares. Then write a version that is right whether each array arrives as a row, as a column or flat. `ravel()` makes any array flat.
"""

# %% exercise="fraction_correct" work="debug"

# %% [markdown] id="question-text"
r"""
### In your own words

A classmate says: *"$Z^{[l]}$ is $(n^{[l]}, m)$, so $b^{[l]}$ should be $(n^{[l]}, m)$ as well. Then we wouldn't need broadcasting."* Their code runs on the training set. What is wrong with the idea? Think about what the extra numbers mean, and about what happens when a new example arrives.
"""

# %% [markdown] question="written_dimensions"
r"""
**Model answer.** If the columns may differ, each training example gets biases of its own. The network can then store that example's answer in them, and need learn nothing about the inputs; the number of parameters would also grow with the data. A new example has no column, so the network could not be applied to it, or to a set of any other size. A bias belongs to a unit and is shared by all examples, which is what $(n^{[l]}, 1)$ and broadcasting express.

**Rubric.** 1 point: parameters belong to the network and are shared by all examples, so they can't depend on $m$. 1 point: a consequence, such as no bias for a new example, or memorising the training set.
"""

# %% [markdown] id="recap"
r"""
## Recap

| Array | Shape | Depends on $m$? |
|:--|:--|:--|
| $W^{[l]}$, $dW^{[l]}$ | $(n^{[l]}, n^{[l-1]})$ | no |
| $b^{[l]}$, $db^{[l]}$ | $(n^{[l]}, 1)$ | no |
| $Z^{[l]}$, $A^{[l]}$, $dZ^{[l]}$, $dA^{[l]}$ | $(n^{[l]}, m)$ | yes |

- Broadcasting adds $b$ to every column. It will as readily turn a column and a flat array into a square.
- Start the weights at random, divided by $\sqrt{n^{[l-1]}}$, and the biases at 0.
- When something is wrong, print the shapes first. When you test, make every size different.

**Next:** [3 · The forward pass](03_forward.ipynb), where the two equations become a working network.
"""

# %% id="summary"
summary("02_dimensions")
