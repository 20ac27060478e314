# %% [markdown] id="title"
r"""
# 1 · The notation of deep networks

On the [start page](00_start.ipynb), one network read your handwriting and another painted a face. They do very different things, and yet the same two equations describe both, as they would a network of fifty layers. All that you need is a good way to name the parts. By the end of this lesson you will be able to

- say what makes a network deep, and count its layers,
- turn a diagram into symbols,
- push an example through a network by hand,
- count a network's parameters.

**Time:** about 35 minutes. **You need:** Python, a little NumPy, and to have met logistic regression.

Run each code cell as you reach it, with **Shift + Enter**. This first one loads the course, and prints nothing.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, hint, plots, widgets
from dlhelpers.workspace import Mine, summary

mine = Mine()

# %% [markdown] id="how-it-works"
r"""
## What makes a network deep?

Logistic regression takes a weighted sum of its inputs, adds a bias, and passes the result through a function. Call that one **unit**. A **layer** is a set of units that all read the same inputs, and a network is a chain of layers, each reading the outputs of the one before.

The data tell us what goes into the chain and what should come out. They say nothing about the layers in between, which are therefore called **hidden**.
"""

# %% id="shallow-and-deep"
plots.shallow_and_deep()

# %% [markdown] id="naming"
r"""
A network with one hidden layer is **shallow**, and one with many is **deep**. There is no official border: depth is a matter of degree. Lesson 6 asks what the extra layers buy.

## A name for everything

We number the layers from left to right, and write a layer's number as a superscript in square brackets, so that it can't be mistaken for a power.

| Symbol | Meaning |
|:--|:--|
| $L$ | the number of layers: the hidden ones and the output, but **not** the input |
| $n^{[l]}$ | the number of units in layer $l$, its **width** (some say height) |
| $a^{[l]}$ | the outputs of layer $l$, its **activations**: one number for each unit |
| $g^{[l]}$ | the **activation function** of layer $l$; each layer may have its own |
| $W^{[l]}, b^{[l]}$ | the weights and biases of layer $l$ |

The input computes nothing, so it is not counted. It is still handy to call it **layer 0**: then $n^{[0]}$ is the number of inputs, and $a^{[0]} = x$. At the other end, $a^{[L]}$ is the network's prediction.

A subscript picks out one unit: $a^{[1]}_3$ is the output of unit 3 of layer 1. In the figure, *sigmoid* is the activation function of logistic regression, and *ReLU* is one that you will meet in a moment.
"""

# %% id="notation-figure"
plots.notation()

# %% [markdown] id="count-layers-text"
r"""
In code, one list gives a network's size: `layer_dims` $= [n^{[0]}, n^{[1]}, \dots, n^{[L]}]$. For the figure above it is `[3, 4, 2, 1]`, so `layer_dims[l]` is $n^{[l]}$.

### Exercise: count the layers

Given `layer_dims`, return $L$ and the number of hidden layers. For the figure, that is `3, 2`.

Replace the line `raise NotImplementedError()` with your code and run the cell. Then run the `check` below it.
"""

# %% exercise="count_layers" points=1

# %% [markdown] id="read-diagram-text"
r"""
## Which weight is which?

Each line in a diagram is one weight, and it belongs to the layer that it leads **into**. The weights of layer $l$ make a matrix, in which

$$W^{[l]}_{ij} \ \text{ is the weight into unit } i \text{ of layer } l, \text{ from unit } j \text{ of layer } l-1.$$

The destination comes first. That may feel backwards, but it puts all the weights of one unit in one **row**, just where a matrix product wants them. Check it on the thick line above. (Units count from the top, starting at 1. NumPy starts at 0, so there it would be `W2[1, 0]`.)

### Exercise: read a diagram

Run the next cell and describe the network that it draws. (*Tanh* is one more activation function, from lesson 3.) There is nothing to compute: return a dictionary of what you see, in the form `{"L": ..., "layer_dims": [...], "g2": "...", "weight": (l, i, j)}`.
"""

# %% id="diagram-to-read"
plots.diagram_to_read()

# %% exercise="read_diagram" work="decide"

# %% [markdown] id="two-equations"
r"""
## Two equations run the whole network

Every layer does the same two things. It forms each unit's weighted sum, $z$, and then applies its activation function to each sum:

$$z^{[l]} = W^{[l]} a^{[l-1]} + b^{[l]}, \qquad\qquad a^{[l]} = g^{[l]}\big(z^{[l]}\big).$$

Keep the two apart: $z$ is the value *before* the activation, and $a$ the value *after* it. Start from $a^{[0]} = x$, repeat for $l = 1, \dots, L$, and you have run the network.

Let's do that on one small enough to follow by eye. Its hidden layer uses **ReLU**, $g(z) = \max(0, z)$, which keeps a positive number and turns a negative one into 0. Its output is **linear**, $g(z) = z$.
"""

# %% id="tiny-network"
plots.tiny_network()

# %% [markdown] id="worked-example"
r"""
Reading off one row for each unit gives

$$W^{[1]} = \begin{bmatrix} 2 & -1 \\ 1 & 2 \end{bmatrix}, \qquad b^{[1]} = \begin{bmatrix} 0 \\ -3 \end{bmatrix},$$

$$W^{[2]} = \begin{bmatrix} 3 & -2 \end{bmatrix}, \qquad b^{[2]} = \begin{bmatrix} 1 \end{bmatrix}.$$

Now send in $x = (1, -1)$. In layer 1, the second unit's sum is negative, so ReLU silences it:

$$z^{[1]} = \begin{bmatrix} 2 \cdot 1 + (-1) \cdot (-1) + 0 \\ 1 \cdot 1 + 2 \cdot (-1) - 3 \end{bmatrix} = \begin{bmatrix} 3 \\ -4 \end{bmatrix},$$

$$a^{[1]} = \begin{bmatrix} 3 \\ 0 \end{bmatrix}.$$

Layer 2 sees only $a^{[1]}$, and knows nothing of $x$:

$$z^{[2]} = 3 \cdot 3 + (-2) \cdot 0 + 1 = 10, \qquad a^{[2]} = 10.$$

NumPy agrees. Its matrix product is written `@`, and `np.maximum(0, z1)` compares each entry with 0. (`ravel()` only lays a column flat, for printing.)
"""

# %% id="worked-example-code"
W1 = np.array([[2, -1], [1, 2]])
b1 = np.array([[0], [-3]])
W2 = np.array([[3, -2]])
b2 = np.array([[1]])

a0 = np.array([[1], [-1]])  # the input x, as a column
z1 = W1 @ a0 + b1
a1 = np.maximum(0, z1)
z2 = W2 @ a1 + b2
a2 = z2

print("z1 =", z1.ravel(), "  a1 =", a1.ravel())
print("a2 =", a2.ravel())

# %% [markdown] ask="silenced_unit" topic="forward_by_hand" reply="number"
r"""
**Predict.** Keep $x = (1, -1)$, but change the output's second weight from $-2$ to $-20$. What is the output now?

- [x] 10
- [ ] 90
  That multiplies $-20$ by the unit's sum, $z = -4$. The next layer never sees $z$, only what ReLU makes of it.
- [ ] -8
  A weight isn't added to the sum by itself. It multiplies the output of the unit that it comes from.

**Why.** That weight multiplies the second unit's activation, which is 0 for this example. A silenced unit has no say, however strong its connection. For another $x$ it may well speak up.
"""

# %% [markdown] id="trace-text"
r"""
### Exercise: trace an example by hand

Do the same for $x = (1, 3)$, on paper. It takes two minutes, and it makes everything after it concrete. For the worked example, the answer would be

```python
return {"z1": [3, -4], "a1": [3, 0], "z2": [10], "a2": [10]}
```
"""

# %% exercise="trace_by_hand" work="derive"

# %% [markdown] id="capitals"
r"""
In practice we send in $m$ examples at once, side by side as the columns of a matrix $X$. Capital letters mark that, and nothing else changes:

$$A^{[0]} = X, \qquad Z^{[l]} = W^{[l]} A^{[l-1]} + b^{[l]}, \qquad A^{[l]} = g^{[l]}\big(Z^{[l]}\big).$$

These equations describe **fully connected feed-forward** networks, in which each unit reads the whole of the layer before it and nothing else. Convolutional networks, recurrent networks and transformers are wired differently, but they are built from the same parts.

## How big is a network?

The weights and biases are the network's **parameters**: the numbers that training will adjust. The tiny network has nine, six weights and three biases.
"""

# %% [markdown] ask="deeper_or_wider" topic="parameter_count"
r"""
**Predict.** A network has 3 inputs, two hidden layers of width 4, and one output. Which adds more parameters?

- [ ] Doubling the number of hidden layers.
  Depth is what this course is about, so it feels like the expensive one. But each new layer of width 4 costs only $4 \cdot 4 + 4 = 20$.
- [x] Doubling their width.
- [ ] Neither: both give 16 hidden units, so both add the same.
  The units do come out equal. But most parameters sit on the lines *between* units, and those depend on how the units are arranged.

**Why.** From 41 parameters, doubling the hidden layers gives 81, and doubling the width gives 113. One more layer adds a fixed amount. But a wider layer has more units *and* gives each unit of the next layer more inputs, so between two hidden layers the count grows with the **square** of the width.
"""

# %% id="explorer"
widgets.network_explorer()

# %% [markdown] id="count-parameters-text"
r"""
Try each slider, and watch the count. (The pairs in the table are shapes, the subject of the next lesson.) The slider for $m$ changes no parameter: one network serves any number of examples.

### Exercise: count the parameters

Count them for any `layer_dims`. Start from one unit: how many weights lead into it, and how many biases has it? For `[2, 2, 1]` you should get 9.
"""

# %% exercise="count_parameters" work="build"

# %% [markdown] ask="largest_network" topic="parameter_count"
r"""
**Predict.** Here are three networks for images of 64 pixels, each with one output. Which has the most parameters?

- [x] One hidden layer of 100 units.
- [ ] Three hidden layers of 20.
  It sounds like a fair amount of both depth and width. But only its first layer is large, at $20 \cdot 65 = 1{,}300$.
- [ ] Eight hidden layers of 10.
  "Deep" and "big" are so often said together that they seem to be one thing. Yet each layer after the first costs at most 110.

**Why.** The first layer reads all 64 pixels, so each of its units costs 65, and 100 of them cost 6,500. The other two come to 2,161 and 1,431 in all. **Deep does not mean big**, so a fair contest between deep and shallow has to hold the number of parameters fixed.
"""

# %% id="budget"
for layer_dims in ([64, 1], [64, 100, 1], [64, 20, 20, 20, 1], [64] + [10] * 8 + [1]):
    L, hidden = mine.count_layers(layer_dims)
    count = mine.count_parameters(layer_dims)
    print(f"L = {L}   {count:5} parameters   {layer_dims}")

# %% [markdown] id="question-text"
r"""
That cell called `mine.count_parameters`, which is your function if it passes its check. Otherwise the course's own version, the *reference*, stands in, and a line says so. An unfinished exercise never holds you up.

### In your own words

Some lecture notes say: *"The network `[784, 100, 10]` has $L = 3$ layers, and each of them computes $z^{[l]} = g(W^{[l]} a^{[l-1]} + b^{[l]})$."* Find two mistakes. Correct each, and say why. (To write, click *YOUR ANSWER HERE* below and press **Enter**.)
"""

# %% [markdown] question="written_notation"
r"""
**Model answer.** First, $L = 2$. The 784 inputs are layer 0, which has no parameters and computes nothing, so only the hidden layer and the output layer count. Second, $z^{[l]}$ is the weighted sum alone, $W^{[l]} a^{[l-1]} + b^{[l]}$. Applying $g^{[l]}$ to it gives $a^{[l]}$, and it is $a^{[l]}$ that the next layer reads.

**Rubric.** 1 point: $L = 2$, because the input is not counted. 1 point: separates $z$, before the activation, from $a = g(z)$.
"""

# %% [markdown] id="recap"
r"""
## Recap

- Depth is a matter of hidden layers. $L$ counts them and the output; the input is layer 0.
- Each layer computes $Z^{[l]} = W^{[l]} A^{[l-1]} + b^{[l]}$ and then $A^{[l]} = g^{[l]}(Z^{[l]})$, starting from $A^{[0]} = X$.
- Row $i$ of $W^{[l]}$ holds the weights of unit $i$.
- Layer $l$ has $n^{[l]} n^{[l-1]} + n^{[l]}$ parameters, however many examples there are. A deep network need not be a big one.

**Next:** [2 · Getting the dimensions right](02_dimensions.ipynb), where you learn to know the shape of every array before you run a line.
"""

# %% id="summary"
summary("01_notation")
