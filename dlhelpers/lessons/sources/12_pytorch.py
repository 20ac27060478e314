# %% [markdown] id="title"
r"""
# 12 · The same network in PyTorch

At work, hardly anybody writes a backward pass. They use a library, most often PyTorch. You are well placed to learn it, because you have built what is inside. By the end of this lesson you will be able to

- move a network's weights into PyTorch and back,
- show that its gradients and its training steps are the same as yours,
- read a PyTorch training loop, and say what every line does.

**Time:** about 35 minutes. The exercises need only NumPy.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, data, hint
from dlhelpers.workspace import Mine, bring_in, review, summary

mine = Mine()
bring_in("02_dimensions", "03_forward", "04_backward", "05_training")

# %% id="review"
review("12_pytorch")

# %% [markdown] id="install"
r"""
## Tensors and layers

PyTorch is a large download, so the course does not install it for you. Code that needs it stands under `if torch:`, and is skipped without it. You can still read that code, and the text says what it shows.
"""

# %% id="import-torch"
try:
    import torch
    from torch import nn

    torch.set_default_dtype(torch.float64)  # 16 digits, as in NumPy; the default keeps 7
    torch.set_num_threads(1)  # our networks are too small to gain from more
    print("PyTorch", torch.__version__, "is ready.")
except ImportError:
    torch = None
    print("PyTorch isn't installed.")
    print("You can do the whole lesson without it.")
    print("To see it at work, run  %pip install torch  in a new cell.")
    print("Then choose Kernel > Restart Kernel and Run All Cells.")

# %% [markdown] id="layers"
r"""
PyTorch's arrays are called **tensors**, and behave much like NumPy's. `torch.tensor(array)` makes one, and `.numpy()` turns it back.

The first real difference is the one that lesson 2 warned of: **each example is a row.** A layer is an object that holds its own parameters. `nn.Linear(5, 3)` is a linear step with 5 inputs and 3 units, and you call it like a function.
"""

# %% [markdown] ask="torch_weight" topic="torch_shapes" reply="shape"
r"""
**Predict.** `layer = nn.Linear(5, 3)` turns 7 examples, of shape `(7, 5)`, into a `(7, 3)`. What is the shape of `layer.weight`?

- [x] (3, 5)
- [ ] (5, 3)
  A reasonable guess: it is the order of the arguments, and `X @ W` would fit. Some libraries, such as Keras, do store it so. PyTorch does not.
- [ ] (7, 3)
  That is the shape of the output. Parameters never depend on the number of examples.

**Why.** PyTorch stores the weights just as we do, with a row for each unit, and computes `X @ weight.T + bias`. That is our $WA + b$, transposed. The bias is flat, `(3,)`: lesson 2's bug has become the right thing, since a flat array is added to each *row*.
"""

# %% id="one-layer"
if torch:
    layer = nn.Linear(5, 3)
    examples = torch.ones(7, 5)

    print("output", layer(examples).shape)
    print("weight", layer.weight.shape)
    print("bias  ", layer.bias.shape)

# %% [markdown] id="same-network"
r"""
## The same network

`nn.Sequential` runs its parts one after another. Here is an untrained network of lesson 3's shape, `[64, 20, 7, 1]`, for odd and even digits, first in our form and then in PyTorch's.
"""

# %% id="model"
X, digits = data.load_digits()
Y = digits % 2

rng = np.random.default_rng(0)
parameters = {
    name: 0.2 * rng.standard_normal(shape)
    for name, shape in mine.parameter_shapes([64, 20, 7, 1]).items()
}

if torch:
    model = nn.Sequential(
        nn.Linear(64, 20),  # position 0
        nn.ReLU(),
        nn.Linear(20, 7),  # position 2
        nn.ReLU(),
        nn.Linear(7, 1),  # position 4
    )
    print(list(model.state_dict()))

# %% [markdown] id="to-torch-text"
r"""
There is no sigmoid at the end. The model stops at $Z^{[L]}$, whose entries are called **logits**, and leaves the sigmoid to the loss function. That is safer, because a probability can be rounded to exactly 0 or 1 before its logarithm is taken.

The model's **state** is its dictionary of parameters. Each is named after its part's position: `"0.weight"`, `"0.bias"`, `"2.weight"` and so on.

### Exercise: into PyTorch's layout

Turn our `parameters` into such a dictionary, for a network of any depth. Each array must have the shape that `nn.Linear` gives it, which the last question showed.
"""

# %% exercise="to_torch_layout" work="build"

# %% [markdown] id="from-torch-text"
r"""
### Exercise: and back again

With this, you can take a network that was trained in PyTorch and run it on your own code.
"""

# %% exercise="from_torch_layout" points=1

# %% [markdown] id="load-text"
r"""
Now load your weights into the model, and give both networks all 1,797 digits. Their probabilities agree to about 15 decimal places, which is all that the computer keeps.
"""

# %% id="same-outputs"
state = mine.to_torch_layout(parameters)
AL, _ = mine.L_model_forward(X, parameters)

if torch:
    start = {name: torch.tensor(array) for name, array in state.items()}
    model.load_state_dict(start)
    inputs, targets = torch.tensor(X.T), torch.tensor(Y.T, dtype=torch.float64)

    with torch.no_grad():  # we want no gradients yet
        probabilities = torch.sigmoid(model(inputs)).numpy()
    print(f"largest difference {np.abs(probabilities.T - AL).max():.0e}")

# %% [markdown] id="port-text"
r"""
### Exercise: the port that had the right shape

A colleague has rewritten the model in NumPy, to run on a machine that has no PyTorch. It should take our `X`, and return the same logits as the model. It runs, and the shape is right. It has **two** bugs.
"""

# %% id="suspect-port"
def suspect_port(X, state):
    A = X.reshape(X.shape[1], X.shape[0])  # an example in each row
    for position in range(0, len(state), 2):
        Z = A @ state[f"{position}.weight"].T + state[f"{position}.bias"]
        A = np.maximum(0, Z)
    return A


_, caches = mine.L_model_forward(X, parameters)
_, ZL = caches[-1]
for name, logits in (("suspect", suspect_port(X, state)), ("correct", ZL.T)):
    print(f"{name}: shape {logits.shape}, lowest logit {logits.min():.3f}")
    print("  first four", logits[:4, 0].round(3))

# %% [markdown] id="repair-port-text"
r"""
There are two clues. The suspect's lowest logit is suspiciously round, and its first four are all alike, though the images differ. Try its lines one at a time, on arrays small enough to read. Then write a correct version.
"""

# %% exercise="repaired_port" work="debug"

# %% [markdown] id="autograd"
r"""
## What autograd takes over

We never told the model how to go backwards, and we don't have to. As the forward pass runs, PyTorch records each operation, and keeps the values that its backward step will need. That record is lesson 4's graph, with your caches in it.

Each kind of operation comes with its own backward function, just as your `relu` came with `relu_backward`. `cost.backward()` walks the graph from the end, multiplying along routes and adding where they meet, and leaves each parameter's gradient in its `.grad`. This is called **autograd**.

`nn.BCEWithLogitsLoss` is the sigmoid and lesson 3's cross-entropy in one. (PyTorch says *loss* for the mean too, where we say *cost*.)
"""

# %% id="same-gradients"
AL, caches = mine.L_model_forward(X, parameters)
grads = mine.L_model_backward(AL, Y, caches)

if torch:
    model.load_state_dict(start)
    cross_entropy = nn.BCEWithLogitsLoss()

    model.zero_grad()
    cost = cross_entropy(model(inputs), targets)
    cost.backward()

    theirs = {name: tensor.grad.numpy() for name, tensor in model.named_parameters()}
    for name, gradient in mine.from_torch_layout(theirs).items():
        print(f"d{name}  largest difference {np.abs(gradient - grads['d' + name]).max():.0e}")

# %% [markdown] id="gradients-text"
r"""
The differences are about $10^{-16}$ or less: mere rounding. **PyTorch's gradients are the ones that you derived.** (If your backward pass has a guard, such as `AL + 1e-8`, they agree to fewer digits.)
"""

# %% [markdown] ask="backward_twice" reply="number"
r"""
**Predict.** A weight `w` is 3 and the cost is `w * w`, so after `backward()`, `w.grad` is 6. We compute the same cost again, and call `backward()` again. What is `w.grad` now?

- [x] 12
- [ ] 6
  So it would be with your own backward pass, which makes a new dictionary each time. PyTorch's never overwrites a `.grad`.
- [ ] 2
  That is the second derivative. Each call differentiates the cost once, and not the earlier gradient.
- [ ] 36
  Slopes are multiplied along one route. A second cost is like a second route.

**Why.** `backward()` *adds* to `.grad`, as if the second cost were one more route from the weight. So you must clear the gradients before each step, with `zero_grad()`. Forgetting it raises no error, and is a classic bug.
"""

# %% id="twice"
if torch:
    w = torch.tensor(3.0, requires_grad=True)  # record what is done with w
    for attempt in (1, 2):
        cost = w * w
        cost.backward()
        print(f"after call {attempt}, w.grad is {w.grad}")

# %% [markdown] id="optimiser"
r"""
## What an optimiser takes over

An **optimiser** is your `update_parameters`, with a memory. The simplest memory is **momentum**. Each parameter has a **velocity**, which starts at 0, and the parameter rolls on like a ball that the gradients push. (The velocity is kept in the gradient's direction, uphill, so the parameter moves *against* it.)

### Exercise: find the rule

This is what `torch.optim.SGD` does to one weight, with a learning rate of 0.1 and a momentum of 0.9, when it is handed four gradients in turn.

| Step | Gradient | Velocity afterwards | $w$ afterwards |
|:--|--:|--:|--:|
| start | | 0 | 1 |
| 1 | 2 | 2 | 0.8 |
| 2 | 1 | 2.8 | 0.52 |
| 3 | 0 | 2.52 | 0.268 |
| 4 | −3 | −0.732 | 0.3412 |

Work out the rule for the velocity, and the rule for $w$, and test both on step 4. Then apply them to every parameter of a network.
"""

# %% exercise="momentum_step" points=3 work="derive"

# %% [markdown] ask="top_speed" topic="gradient_step" reply="number" within=0.1
r"""
**Predict.** On a long, even slope, the gradient is 1 at every step. With a momentum of 0.9, what does the velocity settle at?

- [x] 10
- [ ] 1
  That is the first step's velocity. Each later step keeps most of it, and adds another gradient.
- [ ] 1.9
  That is the second step's velocity, and it is still growing.
- [ ] 9
  That much is carried over from one step to the next. The new gradient comes on top.

**Why.** It stops growing when the tenth that it loses equals the 1 that it gains: $v = 0.9 v + 1$, so $v = 10$. Where the gradients agree, steps become ten times as long. Where they swing from side to side, as across a narrow valley, they mostly cancel.
"""

# %% id="speeding-up"
weight, velocity = {"W1": np.zeros((1, 1))}, {"W1": np.zeros((1, 1))}
for step in range(1, 101):
    weight, velocity = mine.momentum_step(weight, {"dW1": np.ones((1, 1))}, velocity, 0.1, 0.9)
    if step in (1, 2, 3, 10, 30, 100):
        print(f"step {step:3}   velocity {velocity['W1'].item():.2f}")

# %% [markdown] id="loops-text"
r"""
## Two training loops

Now train both networks for 200 steps from the same start. First yours, in which every function is one that you wrote, without momentum and with it.
"""

# %% id="your-loop"
for momentum in (0, 0.9):
    trained = {name: array.copy() for name, array in parameters.items()}
    velocity = {name: np.zeros_like(array) for name, array in parameters.items()}

    for _ in range(200):
        AL, caches = mine.L_model_forward(X, trained)
        cost = mine.compute_cost(AL, Y)
        grads = mine.L_model_backward(AL, Y, caches)
        trained, velocity = mine.momentum_step(trained, grads, velocity, 0.1, momentum)

    print(f"momentum {momentum:3}: last cost {cost:.10f}")

# %% [markdown] id="torch-loop-text"
r"""
At this rate, momentum gets much further in the same number of steps. And now PyTorch's loop, with momentum. You will find these five lines at the heart of nearly every PyTorch program, however large its network.
"""

# %% id="torch-loop"
if torch:
    model.load_state_dict(start)
    optimiser = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)

    for _ in range(200):
        optimiser.zero_grad()
        logits = model(inputs)  # L_model_forward
        cost = cross_entropy(logits, targets)  # compute_cost
        cost.backward()  # L_model_backward
        optimiser.step()  # momentum_step

    print(f"last cost {cost.item():.10f}")

# %% [markdown] id="tomorrow-text"
r"""
After 200 steps, the two costs still agree in all ten decimal places (or fewer, if you added a guard to your cost). It is the same calculation.

### A program to take with you (optional)

Here is lesson 8's task, all ten digits, as you would write it from now on. `nn.CrossEntropyLoss` includes the softmax, and takes class numbers in place of one-hot labels. A `DataLoader` shuffles the examples and deals out mini-batches. **Adam** is a popular optimiser that adds to momentum a step size for each parameter. Expect it to read 96 to 99 of every 100 held-out digits, much as your own network did: a library saves work, but the network is no cleverer.
"""

# %% id="tomorrow"
if torch:
    from torch.utils.data import DataLoader, TensorDataset, random_split

    torch.manual_seed(0)
    images = TensorDataset(torch.tensor(X.T), torch.tensor(digits[0], dtype=torch.long))
    training, held_out = random_split(images, [0.8, 0.2])

    reader = nn.Sequential(nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 10))
    loss_function = nn.CrossEntropyLoss()
    optimiser = torch.optim.Adam(reader.parameters(), lr=0.01)

    for _epoch in range(20):
        for batch, labels in DataLoader(training, batch_size=32, shuffle=True):
            optimiser.zero_grad()
            loss_function(reader(batch), labels).backward()
            optimiser.step()

    batch, labels = held_out[:]
    with torch.no_grad():
        right = reader(batch).argmax(dim=1) == labels
    print(f"held-out accuracy {right.double().mean():.1%}")

# %% [markdown] id="question-text"
r"""
### In your own words

A friend says: *"PyTorch can't know the formula of my network, so `backward()` must be nudging each weight. And since its gradients are always right, I have nothing left to check."* Put them right on both counts. What does `backward()` do? And name a fault from this course that it would not save them from.
"""

# %% [markdown] question="written_pytorch"
r"""
**Model answer.** It nudges nothing, which would take two forward passes for each weight. During the forward pass it records each operation with the values that it used. Every kind of operation has a known backward step, so one sweep back through that record applies the chain rule and gives all the gradients. That is backpropagation. But they are the right gradients of whatever was computed, and that may not be what was meant. If the examples are scrambled by a `reshape`, or a row is broadcast against a column in the cost, autograd differentiates the mistake faithfully. Nor does it notice a bad learning rate, unscaled inputs, overfitting, or a leak from the test set.

**Rubric.** 1 point: says that the forward pass is recorded, and that the chain rule is applied backwards through the record, with no nudging. 1 point: names a fault that right gradients don't cure, such as a silent shape bug, a bad learning rate, overfitting or leakage.
"""

# %% [markdown] id="recap"
r"""
## Recap

| Yours | PyTorch's |
|:--|:--|
| `X` is $(n^{[0]}, m)$ | the input is $(m, n^{[0]})$ |
| `W` is $(n^{[l]}, n^{[l-1]})$ | `weight` is the same |
| `b` is $(n^{[l]}, 1)$ | `bias` is flat |
| `L_model_forward` | `model(inputs)`, which stops at the logits |
| the last sigmoid, and `compute_cost` | `nn.BCEWithLogitsLoss()` |
| the caches, and `L_model_backward` | `cost.backward()`, after `zero_grad()` |
| `update_parameters`, `momentum_step` | `optimiser.step()` |

The library takes over the calculus and the bookkeeping. The data, the baseline, the architecture, the diagnosis and the honest test are still yours.

## Where to go next

- **Your own data.** Take a table that you care about through lesson 11, and then rebuild the best model in PyTorch. The *Learn the Basics* tutorial at [pytorch.org](https://pytorch.org/tutorials/) covers saving models and using a graphics card.
- **Other wiring.** Convolutional networks share their weights across an image, and transformers let each word of a text draw on the others. Both are trained by the five lines above. *[Dive into Deep Learning](https://d2l.ai)* builds them in code.
- **More depth.** Residual connections and normalisation layers keep the signal alive through hundreds of layers, which is lesson 5's problem again. Simon Prince's *[Understanding Deep Learning](https://udlbook.github.io/udlbook/)* explains them in pictures.

That is the end of the course. You began by counting the layers in a diagram. Since then you have written a deep network from nothing, derived its gradients, seen what depth buys and what it doesn't, and used it on real data. The networks in the news are far larger, but they learn just as yours does: forward, cost, backward, step.

The [start page](00_start.ipynb) shows anything that you have left open, and what is due for review.
"""

# %% id="summary"
summary("12_pytorch")
