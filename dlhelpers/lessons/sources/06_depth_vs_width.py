# %% [markdown] id="title"
r"""
# 6 · Depth against width

One hidden layer, if it is wide enough, can come as close as you like to any continuous function on a bounded region. So why stack layers at all? Because *wide enough* can mean absurdly wide. By the end of this lesson you will be able to

- set a network's weights by hand, so that it computes exactly what you want,
- say what is wrong with the usual argument for depth, and give one that holds,
- tell what a network can *represent* from what training will *find*.

**Time:** about 60 minutes, without the three optional exercises at the end.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, data, hint, plots, sweep, widgets
from dlhelpers.workspace import Mine, bring_in, review, summary

mine = Mine()
bring_in("03_forward")

# %% id="review"
review("06_depth_vs_width")

# %% [markdown] id="xor-text"
r"""
## XOR

We begin with no training at all: you choose the weights. All hidden layers are ReLU, and the output is linear.

The **XOR** of two bits is 1 if exactly one of them is 1. There are only four inputs, so we can draw them all.
"""

# %% id="xor-figure"
plots.xor_points()

# %% [markdown] ask="xor_line" reply="number"
r"""
**Predict.** Logistic regression has no hidden layer. It draws one straight line across the square, and answers 1 on one side of it. At best, how many of the four points does it get right?

- [x] 3
- [ ] 4
  That needs both triangles on one side and both circles on the other. Then the centre of the square, which is halfway between each pair, would be on both sides at once.
- [ ] 2
  A line through the middle gets two. Try one that cuts off a single corner.

**Why.** Cut off one triangle, and only the other triangle is wrong. No line gets all four, because the two diagonals cross. More training can't help: the model is unable to *represent* XOR.
"""

# %% [markdown] id="xor-exercise"
r"""
### Exercise: XOR by hand

Look at the right-hand picture. XOR depends only on the sum $s$ of the bits, and as a function of $s$ it is a line with a bend in it. A hidden unit supplies a bend: $\text{ReLU}(s - c)$ is 0 until $s$ reaches $c$, and from there on it climbs. Its weight in the output says how steeply, and which way.

Find `W1`, `b1`, `W2` and `b2`, as NumPy arrays of the usual shapes, for a network with two hidden units. Work on paper first, with a row for each $s$ and a column for each unit.

The checks in this lesson accept **any** weights that compute the function within the budget of hidden units. If yours don't, you will see what each of your layers did.
"""

# %% exercise="xor_network" points=2 work="build"

# %% id="xor-demo"
def run(parameters, X):
    L = len(parameters) // 2
    AL, _ = mine.mixed_forward(X, parameters, ["relu"] * (L - 1) + ["linear"])
    return AL


bits = data.bit_patterns(2)  # the four inputs, one in each column
answers = run(mine.xor_network(), bits)
print(bits, answers, sep="\n\n")

# %% [markdown] id="parity-text"
r"""
## Parity: the usual argument

The **parity** of some bits is 1 if an odd number of them are 1. It is the XOR of them all, so a deep network can compute it like a knock-out tournament.
"""

# %% id="tree-figure"
plots.xor_tree()

# %% [markdown] id="counting-text"
r"""
Eight bits take 7 XORs of two units each: 14 units, in 3 layers. In general, $n$ bits take $2(n - 1)$ units in $\log_2 n$ layers.

With a single hidden layer there is a blunt method. List the patterns on which the answer is 1, and give each a unit that recognises it and nothing else. Half of the 256 patterns of eight bits are odd, so that takes 128 units. In general it takes $2^{n-1}$.

Here many accounts stop, and conclude that a shallow network needs exponentially many units for parity. But all we have shown is that *this* shallow network does. The exponential bound is a theorem about logic circuits, whose parts can only ask whether *all* of their inputs are on, or *any*. Our units can do more: they can **count**. And like XOR, parity depends only on $s$, the number of ones.
"""

# %% id="zigzag"
plots.zigzag()

# %% [markdown] id="counting-exercise"
r"""
### Exercise: the counting network

Compute the parity of $n$ bits with **one** hidden layer of only $n$ units. Your task is to add up the ramps on the left so that they make the zigzag on the right. Start with $n = 3$. What is the zigzag's slope before each corner, and after it?
"""

# %% exercise="counting_network" points=3 work="derive"

# %% [markdown] id="sawtooth-text"
r"""
For eight bits that is eight units, in one layer, against the tree's 14. So much for the usual argument.

## Folding

Is depth worth nothing, then? Look at what the counting network pays for: one unit for each corner of its zigzag. With one input and one hidden layer there is no way round that, since a ReLU has only one corner to give.

A second layer changes the rules. Take the **tent**,

$$t(x) = 2 \, \text{ReLU}(x) - 4 \, \text{ReLU}(x - \tfrac12).$$

At $x = 0, \frac14, \frac12, \frac34, 1$ it gives $0, \frac12, 1, \frac12, 0$: two straight pieces, one up and one down. It folds the interval in half, like a strip of paper. Its output lies between 0 and 1 again, so we can feed it to another tent.
"""

# %% [markdown] ask="three_folds" topic="pieces" reply="number"
r"""
**Predict.** Put those five outputs through the tent again, and sketch $t(t(x))$. Now, how many straight pieces has $t(t(t(x)))$?

- [x] 8
- [ ] 6
  That adds two pieces for each tent, as if they stood side by side. But each tent works on *every* piece that the one before it made.
- [ ] 4
  That is $t(t(x))$, which goes 0, 1, 0, 1, 0. There is one more tent to come.
- [ ] 2
  One tent has two. But on its way up it passes through every value from 0 to 1, so the next tent draws the whole of itself there, and again on the way down.

**Why.** Each piece runs the whole way between 0 and 1, so the next tent breaks it in two: 2, 4, 8. A deep network uses the same corner many times.
"""

# %% id="folds"
widgets.fold_explorer()

# %% [markdown] id="sawtooth-exercise"
r"""
### Exercise: the sawtooth

Build a network that applies the tent $k$ times, with $k$ hidden layers of two units.

There is no unit to spare for holding $t(x)$ itself, and you don't need one. If a layer's units are $a_1$ and $a_2$, the tent's value is just a weighted sum of them, and forming weighted sums is what the next layer's $W$ does anyway. Get $k = 1$ right on paper, then $k = 2$, and then write the loop.
"""

# %% exercise="sawtooth_network" points=3 work="build"

# %% id="sawtooth-demo"
x = np.linspace(0, 1, 257).reshape(1, -1)

outputs = {}
for k in (1, 2, 4):
    y = run(mine.sawtooth_network(k), x)
    corners = np.sum(np.abs(np.diff(y, 2)) > 1e-6)  # places where the slope changes
    outputs[f"k = {k}: {corners + 1} pieces"] = y

plots.network_outputs(x, outputs, "the sawtooth networks")

# %% [markdown] id="folding-exercise"
r"""
Ten such layers, 20 units in all, draw 1,024 pieces. A single layer needs a unit for each of the 1,023 corners. This exponential gap is real: it holds for *every* shallow ReLU network that draws this sawtooth, however clever.

### Exercise: the folding network

Haven't we seen that shape before? Compare the sawtooth of four pieces with the zigzag for the parity of four bits.

Use the likeness to compute the parity of $n$ bits, where $n$ is a power of two, with only $2 \log_2 n$ units. Start from the parameters that your `sawtooth_network` returns, and change as little as you can. (`np.log2` gives a float, and `round` makes it an `int`.)
"""

# %% exercise="folding_network" work="build"

# %% id="parity-explorer"
widgets.parity_explorer()

# %% [markdown] id="budget-text"
r"""
Folding beats counting: at 64 bits, it is 12 units against 64. But beware of the trap that we just climbed out of. That compares two constructions, and proves nothing about *all* shallow networks.

So far we have counted units. Lesson 1 said that a fair comparison holds the *parameters* fixed, so let us spend about 200 of them in two ways. A wider layer can fold more than once: with a ramp from each of $w$ units, it draws the counting network's zigzag, of $w$ pieces.
"""

# %% [markdown] ask="pieces_for_a_budget" topic="pieces" reply="number"
r"""
**Predict.** One hidden layer of 66 units has 199 parameters, and folds the interval into 66 pieces. Four hidden layers of 7 units have 190. How many pieces can they fold it into?

- [x] 2401
- [ ] 28
  That is the number of units. Units in one layer add their pieces, but a later layer folds every piece that it is given.
- [ ] 16384
  That is $4^7$, for seven layers of four. Here there are four layers, and each multiplies by seven.
- [ ] 16
  A layer of two units doubles the pieces. A layer of seven makes seven of each.

**Why.** $7 \times 7 \times 7 \times 7 = 2401$. Width adds, and depth multiplies. This is what weights set by hand can do; a network with random or trained weights usually has far fewer pieces.
"""

# %% id="budget-explorer"
widgets.budget_explorer()

# %% [markdown] id="theorem-text"
r"""
The count dips where one more layer costs every layer a unit, but the trend is plain. Try a larger budget: what does ten times as much buy for one layer, and what for five?

## Beyond sawteeth

The sawtooth is **compositional**: simple functions, applied to the results of simple functions. Here is why that helps in general.

Suppose that you had to describe a function by a table, with ten values of each input. Two inputs need 100 entries. Eight inputs need 100,000,000. But if the function is built like the tournament above, from seven functions of two inputs each, then seven small tables will do: 700 entries.

Mhaskar, Liao and Poggio proved something like this of networks. For smooth functions in general, the units that one hidden layer needs grow exponentially with the number of inputs, like the big table. For those that are built as such a tree, a deep network of the same shape needs only so many for each input, like the small ones. (The last optional exercise has the formulas.)

Mind what the theorem does **not** say. It is proved for activations without corners, unlike ReLU. It is about what a network can represent, and says nothing of training. And it compares two guarantees, so some particular function may be easy for a shallow network too, as parity was.
"""

# %% [markdown] id="part-two"
r"""
## What training finds

Until now the weights were yours to choose. Let us hand the job back to gradient descent.

We need many runs, so we use `sweep`: your algorithm from lesson 5, tuned for speed, and run for several settings and seeds at once. The output is linear, and the cost is half the mean squared error. `bias_scale=1` starts the first layer's biases at random, so that its corners don't all lie at $x = 0$.
"""

# %% [markdown] ask="learning_the_sawtooth"
r"""
**Predict.** Six layers of two units can draw a sawtooth of 64 pieces exactly; you have built them. We train that network on that sawtooth from random weights, and also a roomier one, with six layers of 16. Each gets eight tries. What does the best try draw?

- [ ] The sawtooth, with either network.
  The weights exist, but gradient descent doesn't know where. It only feels the slope of the cost at the place where it stands.
- [ ] The sawtooth, but only with the roomier network.
  Spare units do help on easier targets. Here even they find no slope to follow.
- [ ] About half of the teeth.
  That would be likely if teeth were learnt one by one. In the folding network every weight shapes all the teeth at once.
- [x] A nearly flat line, with either network.

**Why.** A random network is nearly straight across any one tooth. Raising it there helps at the tip as much as it hurts at the foot, so the gradients cancel, and all that it learns is the mean. Set `folds = 1` below, and the same training gives the roomier network the tent.
"""

# %% id="unlearnable"
folds = 6
y = run(mine.sawtooth_network(folds), x)

fits = {}
for width in (2, 16):
    runs = sweep(
        x, y, {"learning_rate": [0.01, 0.1]}, seeds=4, num_iterations=2000,
        layer_dims=[1] + [width] * 6 + [1], bias_scale=1,
        activations=["relu"] * 6 + ["linear"],
    )
    best = runs[np.nanargmin(runs.column("cost"))]
    fits[f"six layers of {width}"] = best.network.outputs(x)

plots.best_fits(x, y, fits)

# %% [markdown] id="photograph-text"
r"""
## Painting a photograph

Now a target that nobody designed. A network gets a pixel's position, two numbers, and must give its colour, three numbers. Asked for every position in turn, it paints a picture. A fifth of the pixels are held out of training, to measure the error on.

You met this painter on the start page. Its two networks have the same number of parameters, and each gets the learning rate that suits it. Press **paint**. With two inputs, a ReLU's corner becomes a crease. In the shallow network each crease runs straight across the whole picture, and hundreds of them blend into a blur. A deep network's later creases bend wherever they cross the earlier ones.
"""

# %% id="painter"
widgets.painter(hidden_layers=8, width=21)

# %% [markdown] ask="smudge"
r"""
**Predict.** The shallow network is left with an error of 40 to 50 %, and the deep one with 10 to 20 %, as the seed falls. Let us keep the shallow network's 560 units, and drop gradient descent. We scatter the creases at random, and leave them there. What remains is a linear model, whose best weights a formula gives exactly, by *least squares*. What will the error be?

- [ ] More than 50 %, since the creases are never trained.
  That would follow if gradient descent had found the best weights for this network. Nothing promises that it does.
- [ ] 40 to 50 % again, since one hidden layer can do no better.
  One run shows what training found. It says little about what the network can represent.
- [x] About 20 %, near the deep network's.
- [ ] Nearly 0 %, since the solution is exact.
  It is exactly the best that these 560 creases can do, but there are over 7,000 pixels to fit.

**Why.** The shallow network could represent a face all along. It takes large output weights that nearly cancel, and small steps downhill are very slow to reach those. So most of the gap that you saw is in the *search*. It is the sawtooth's mirror image: there the deep network had good weights that training missed, and here the shallow one has.
"""

# %% id="solved-painting"
positions, colours = data.photograph()
X, Y, X_held_out, Y_held_out = data.split(positions, colours, held_out=0.2)

rng = np.random.default_rng(0)
W1 = rng.standard_normal((560, 2))
spots = rng.uniform(-1.7, 1.7, (560, 2))  # a point on each crease
b1 = -np.sum(W1 * spots, axis=1, keepdims=True)

# Least squares finds the best W2 in one go. The row of ones stands for b2.
A1 = np.vstack([np.maximum(0, W1 @ X + b1), np.ones((1, X.shape[1]))])
best = np.linalg.lstsq(A1.T, Y.T)[0].T
solved = {"W1": W1, "b1": b1, "W2": best[:, :-1], "b2": best[:, -1:]}

print(f"the largest output weight is {np.abs(solved['W2']).max():,.0f}")

misses = run(solved, X_held_out) - Y_held_out
error = np.mean(misses**2) / Y_held_out.var(axis=1).mean()
plots.painting(colours, run(solved, positions), error)

# %% [markdown] id="question-text"
r"""
### In your own words

A blog post says: *"Parity needs exponentially many units in a shallow network, which proves that deep networks always learn better."* Using what you built and measured here, say what is wrong with the first half, and what is wrong with the second. Then state a claim about depth that you can defend.
"""

# %% [markdown] question="written_depth"
r"""
**Model answer.** One hidden layer computes the parity of $n$ bits with $n$ ReLUs, by counting; $2^{n-1}$ is only the price of recognising each pattern separately. And no result about representing shows anything about learning: the deep network that can draw the sawtooth never learnt it. What I can defend is that some compositional functions, such as the sawtooth, need exponentially more units in one layer than in many. Whether a deep network learns a given task better is a matter for experiment, as with the photograph.

**Rubric.** 1 point: says that one hidden layer of $n$ units computes parity, by counting. 1 point: separates representing from learning, with evidence, and limits the claim to some functions.
"""

# %% [markdown] id="pattern-text"
r"""
## Optional: three more exercises

These carry no points, and nothing later needs them. They take about 25 minutes; or go straight to the recap.

### Optional exercise: one unit for each pattern

Build the blunt shallow network, for any list of patterns. To recognise $(1, 0, 1)$, use the weights +1, −1 and +1. The pattern itself scores 2, and each wrong bit costs 1. With a bias of $-1$, the ReLU gives 1 on that pattern and 0 on all others. Work out the weights and the bias for any pattern, and let the output add the units up.
"""

# %% exercise="pattern_network" points=0 work="build"

# %% [markdown] id="tree-text"
r"""
### Optional exercise: the parity tree

Build the tournament, with one hidden layer for each round. For $n = 8$ the sizes are `[8, 8, 4, 2, 1]`. As in the sawtooth, an XOR's result needs no unit of its own, so an XOR above the first round reads four units.

The XORs of a round work side by side, each on its own inputs. `np.kron(np.eye(3), block)` lays out such a matrix, with three copies of `block` down the diagonal and zeros elsewhere, and `np.tile` repeats the biases:
"""

# %% id="kron"
block = [[1, 2], [3, 4]]

print(np.kron(np.eye(3), block))
print(np.tile([[5], [6]], (3, 1)).T)  # a column, shown as a row to save space

# %% [markdown] id="tree-exercise"
r"""
You will need one block for the first round, and another for all the later ones.
"""

# %% exercise="parity_tree" points=0 work="build"

# %% [markdown] id="guarantees-exercise"
r"""
### Optional exercise: the two guarantees

Here is Mhaskar, Liao and Poggio's theorem. Take a function of $n$ inputs that can be differentiated $r$ times, with slopes that stay bounded. To match it to within $\varepsilon$ everywhere, these numbers of units are enough, leaving out constant factors.

| Network | For which functions | Units |
|:--|:--|:--|
| one hidden layer | all that are this smooth | $\varepsilon^{-n/r}$ |
| deep, shaped like a binary tree | those built as that tree, from smooth parts | $(n - 1) \, \varepsilon^{-2/r}$ |

The first line can't be improved for the worst of those functions. In the second, $n$ has left the exponent. (There is a readable review by Poggio and colleagues, 2017: doi 10.1007/s11633-017-1054-2.)

Turn the last column into code, to see how the two grow. For $n = 8$, $r = 1$ and $\varepsilon = 0.1$ you should get our tables' 100,000,000 and 700.
"""

# %% exercise="guaranteed_units" points=0

# %% id="theorem-demo"
for n in (2, 4, 8, 16, 24):
    shallow, deep = mine.guaranteed_units(n, 2, 0.1)
    print(f"{n:2} inputs: {deep:4.0f} deep, {shallow:,.0f} shallow")

# %% [markdown] id="recap"
r"""
## Recap

- Parity takes $2^{n-1}$ units by patterns, but only $n$ by counting, still in one layer. With depth it takes $2(n-1)$ as a tree, and $2 \log_2 n$ by folding.
- Width adds corners, and depth multiplies them: $2k$ units in $k$ layers draw $2^k$ pieces, for which one layer needs $2^k - 1$.
- Depth can save units on compositional functions. That good weights *exist* doesn't mean that training finds them: the deep network never learnt its sawtooth.
- On the photograph it was the shallow network that training let down. Most of its gap to the deep one was in the search.

So whether depth helps on a real task is a question for experiment. Lesson 9 holds that contest, once you know how to give both sides their best chance.

**Next:** [lesson 7](07_hyperparameters.ipynb), where you make all the choices that training leaves to you.
"""

# %% id="summary"
summary("06_depth_vs_width")
