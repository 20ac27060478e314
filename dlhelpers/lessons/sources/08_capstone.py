# %% [markdown] id="title"
r"""
# 8 · Capstone: ten digits

Your network can answer yes or no. In this lesson it learns to read. You will

- extend it to many classes, and derive the one step of the backward pass that is new,
- train it on mini-batches, and repair a training loop that only seems to work,
- tune it to read all ten digits, and judge what its score is worth,
- try it on your own handwriting.

**Time:** about 60 minutes. There is less guidance than before, because you need less.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, data, hint, plots, widgets
from dlhelpers.workspace import Mine, bring_in, review, summary

mine = Mine()
bring_in("02_dimensions", "03_forward", "04_backward", "05_training")

# %% id="review"
review("08_capstone")

# %% [markdown] id="one-hot-text"
r"""
## From two classes to ten

We could ask one output unit for the digit's value, but then a 7 would count as nearly an 8, and as nothing like a 1. Classes have no order. So each class gets an output unit of its own, and each label becomes a column with a single 1, in its class's row. This is called **one-hot**. With four classes, the labels $(2, 0, 3)$ become

$$Y = \begin{bmatrix} 0 & 1 & 0 \\ 0 & 0 & 0 \\ 1 & 0 & 0 \\ 0 & 0 & 1 \end{bmatrix}.$$

### Exercise: one-hot labels

A loop will do. So will one comparison, if you remember what broadcasting makes of a column and a row.
"""

# %% exercise="one_hot" points=1 work="build"

# %% [markdown] id="softmax-text"
r"""
### Scores into probabilities

The output layer now gives each example a score for every class, and we want probabilities: all positive, and adding up to 1. The exponential makes the scores positive, and dividing by their total does the rest.

| Class | Score $z$ | $e^z$ | Probability $a$ |
|:--|--:|--:|--:|
| 0 | 2 | 7.39 | 0.705 |
| 1 | 1 | 2.72 | 0.259 |
| 2 | −1 | 0.37 | 0.035 |
| total | | 10.48 | 1 |

This is the **softmax**. Unlike our other activations, it makes the units of a layer compete:

$$a_i = \frac{e^{z_i}}{\sum_j e^{z_j}}.$$
"""

# %% [markdown] ask="softmax_shift" topic="softmax_by_hand"
r"""
**Predict.** Add 100 to all three scores, to make $(102, 101, 99)$. What becomes of class 0's probability?

- [ ] It rises to nearly 1.
  The gaps between the exponentials do become huge. But a probability is a ratio, and their total grows just as much.
- [ ] It falls to about a third.
  The scores now look nearly equal, and would be if we divided them by their own sum. It is their exponentials that are shared out.
- [x] It stays at 0.705.

**Why.** $e^{z + 100} = e^{100} e^z$, and the factor $e^{100}$ cancels. Only the *differences* between scores matter. That is useful, because `np.exp` overflows beyond about 709: subtract each example's largest score first, and it never can.
"""

# %% [markdown] id="suspect-softmax-text"
r"""
### Exercise: the softmax that passed its test

The author of this function tried it on the example in the table, and got the right answer. Then they gave it the same example twice.
"""

# %% id="suspect-softmax"
def suspect_softmax(Z):
    powers = np.exp(Z)
    return powers / powers.sum()


z = np.array([[2.0], [1.0], [-1.0]])

print("alone", suspect_softmax(z).round(3), sep="\n")
print("twice", suspect_softmax(np.hstack([z, z])).round(3), sep="\n")

# %% [markdown] id="repair-softmax-text"
r"""
Find the fault, and write a softmax that is right for any number of examples. See if you can also make it survive a score of 1,000.
"""

# %% exercise="softmax" work="debug"

# %% [markdown] id="forward-text"
r"""
### Exercise: the forward pass

The hidden layers are ReLUs, as before, and the last layer ends in your softmax. The backward pass will still expect a cache from every layer. You have these from lesson 3:

- `linear_forward(A, W, b)` returns `Z, linear_cache`,
- `linear_activation_forward(A, W, b, activation)` returns `A, (linear_cache, Z)`, but knows nothing of softmax.
"""

# %% exercise="multiclass_forward" work="build"

# %% [markdown] id="cost-text"
r"""
### The cost

The loss is what it always was: minus the logarithm of the probability given to the true class. If the example in the table belongs to class 1, its loss is $-\log 0.259 = 1.35$. The cost is the mean of the examples' losses, and is still called the cross-entropy.
"""

# %% [markdown] ask="ten_way_shrug" topic="cost_by_hand" reply="number" within=0.02
r"""
**Predict.** A network that has learnt nothing gives all ten digits the same score. What is its cost, to two decimal places?

- [x] 2.303
- [ ] 0.693
  That is a shrug between two classes, which get a half each. Here ten must share.
- [ ] 0.1
  That is the probability of the true class. The loss is minus its logarithm.
- [ ] 1
  That uses logarithms to base 10. Ours are natural logarithms, as `np.log` takes them.
- [ ] 0.23
  That averages over the ten classes as well. Only the true class has a term, and the mean is over the examples.

**Why.** Each class gets $1/10$, so every example's loss is $-\log 0.1 = 2.303$. Remember it: a ten-class cost curve should start near there, and one that stays there is learning nothing.
"""

# %% [markdown] id="cost-exercise"
r"""
### Exercise: the cost

Turn that description into code. You are given the one-hot $Y$, and not the labels. How can it pick out the one probability that counts in each column?
"""

# %% exercise="multiclass_cost" work="derive"

# %% [markdown] id="backward-text"
r"""
### Exercise: the backward pass

The sweep starts from $dZ^{[L]}$: how an example's loss changes with each of its scores. This time you derive it. Take one example, whose true class is $c$, and a piece of paper.

1. Put the softmax into the loss, $-\log a_c$, and split the logarithm of the fraction into two terms.
2. Differentiate with respect to the score of a wrong class. Do you recognise the result?
3. Do the same for the true class's score, which appears in both terms.
4. Use the one-hot $y$ to write the two cases as one.

The next cell measures the answer by nudging, so that you can test your formula before you build on it.
"""

# %% id="nudged-scores"
z = np.array([[2.0], [1.0], [-1.0]])
y = np.array([[0.0], [1.0], [0.0]])  # the true class is 1


def loss_of(values):
    return mine.multiclass_cost(mine.softmax(values["z"]), y)


print("measured dz:", mine.numerical_gradient(loss_of, {"z": z}, "z").ravel().round(3))

# %% [markdown] id="backward-exercise"
r"""
Now write the whole sweep. You have lesson 4's `linear_backward(dZ, linear_cache)` and `linear_activation_backward(dA, cache, activation)`. Both return `dA_prev, dW, db`, and take care of the mean over the examples.
"""

# %% exercise="multiclass_backward" points=3 work="derive"

# %% [markdown] id="gradient-check-text"
r"""
A new backward pass deserves a gradient check, and you have one.
"""

# %% id="gradient-check"
rng = np.random.default_rng(0)
X, Y = rng.standard_normal((5, 20)), mine.one_hot(rng.integers(0, 3, (1, 20)), 3)
parameters = mine.initialize_parameters_he([5, 7, 6, 3])
parameters["b1"] += 0.1  # away from ReLU's corner
parameters["b2"] += 0.1


def cost_of(parameters):
    return mine.multiclass_cost(mine.multiclass_forward(X, parameters)[0], Y)


AL, caches = mine.multiclass_forward(X, parameters)
errors = mine.gradient_check(cost_of, parameters, mine.multiclass_backward(AL, Y, caches))
print(f"largest relative error: {max(errors.values()):.0e}")

# %% [markdown] id="batches-text"
r"""
## Mini-batches

So far, every step has looked at every example. But the gradient is a mean over the examples, and a mean can be estimated from a sample. A **mini-batch** of 32 examples gives a rough version of the gradient of a thousand, for a thirtieth of the arithmetic.

In each epoch we shuffle the examples afresh, cut them into batches, and take one step on each. Ten examples in batches of 4 make three steps, on 4, 4 and 2 of them.

### Exercise: cut the batches

`np.random.default_rng(seed).permutation(m)` gives the numbers $0$ to $m - 1$ in a random order, and `X[:, numbers]` picks those columns. Every example must keep its own label.
"""

# %% exercise="mini_batches" work="build"

# %% [markdown] id="epoch-text"
r"""
### Exercise: the epoch that hardly learns

We split the digits three ways, as in lesson 7, and try somebody's function for one epoch. It runs, and the cost falls, so its author was content. It has **two** bugs.
"""

# %% id="suspect-epoch"
X, digits = data.load_digits()
X_rest, digits_rest, X_test, digits_test = data.split(X, digits, held_out=0.2)
X_train, digits_train, X_val, digits_val = data.split(X_rest, digits_rest, held_out=0.25)


def suspect_epoch(X, Y, parameters, learning_rate, batch_size, seed):
    for X_batch, Y_batch in mine.mini_batches(X, Y, batch_size, 0):
        AL, caches = mine.multiclass_forward(X_batch, parameters)
        grads = mine.multiclass_backward(AL, Y_batch, caches)
        copies = {name: array.copy() for name, array in parameters.items()}
        updated = mine.update_parameters(copies, grads, learning_rate)
    return updated


Y_train = mine.one_hot(digits_train, 10)
start = mine.initialize_parameters_he([64, 32, 10])
runs = {"at the start": start}
for batch_size, seed in [(1078, 1), (49, 1), (49, 2)]:
    after = suspect_epoch(X_train, Y_train, start, 0.1, batch_size, seed)
    runs[f"batches of {batch_size}, seed {seed}"] = after

for name, network in runs.items():
    cost = mine.multiclass_cost(mine.multiclass_forward(X_train, network)[0], Y_train)
    print(f"{name:24} cost {cost:.4f}")

# %% [markdown] id="repair-epoch-text"
r"""
There are 1,078 training images. How many steps should each of those runs have taken? And should the last two agree to every digit? Each question leads to one bug. Write a correct version. (Leave off the prefix `mine.`, which is for the lesson's demonstrations. An answer calls your other functions by their plain names.)
"""

# %% exercise="train_epoch" points=3 work="debug"

# %% [markdown] id="tune-text"
r"""
That is the whole machine. `fit` is only a loop round your functions, with a new seed for each epoch.
"""

# %% id="fit"
def fit(X, labels, layer_dims, learning_rate, batch_size, epochs):
    """Return a list of the parameters at the start and after each epoch."""
    Y = mine.one_hot(labels, layer_dims[-1])
    history = [mine.initialize_parameters_he(layer_dims)]
    for epoch in range(epochs):
        latest = {name: array.copy() for name, array in history[-1].items()}
        history.append(mine.train_epoch(X, Y, latest, learning_rate, batch_size, epoch))
    return history


def classify(X, parameters):
    AL, _ = mine.multiclass_forward(X, parameters)
    return AL.argmax(axis=0, keepdims=True)  # the likeliest class of each column


def accuracy(X, labels, parameters):
    return np.mean(classify(X, parameters) == labels)


def cost_curve(X, labels, history):
    outputs = [mine.multiclass_forward(X, parameters)[0] for parameters in history]
    Y = mine.one_hot(labels, len(outputs[0]))
    return {epoch: mine.multiclass_cost(AL, Y) for epoch, AL in enumerate(outputs)}

# %% [markdown] ask="batch_race" topic="epochs"
r"""
**Predict.** Two networks each get five epochs, and so the same arithmetic. One uses the whole set for every step, and the other batches of 32. Each gets the best of four learning rates. Which reads more validation digits?

- [ ] The whole set, because its gradients are exact.
  Each of its steps is better aimed. But count them: one for each epoch.
- [x] The batches, by a wide margin.
- [ ] They tie, since they see the same images equally often.
  They do see the same images. But one acts on what it has seen 34 times as often.

**Why.** It is 170 rough steps against 5 exact ones. A gradient is only good for a short way, so a longer step can't make up the difference, while the errors of the rough steps largely cancel. Given enough epochs, the whole set gets there too: batches save work.
"""

# %% id="batch-race"
def best_accuracy(layer_dims, batch_size, epochs):
    """The validation accuracy at the best of four learning rates."""
    scores = []
    for rate in (0.03, 0.1, 0.3, 1.0):
        history = fit(X_train, digits_train, layer_dims, rate, batch_size, epochs)
        scores.append(accuracy(X_val, digits_val, history[-1]))
    return max(scores)


for batch_size in (1078, 32):
    print(f"batches of {batch_size:4}: {best_accuracy([64, 32, 10], batch_size, epochs=5):.0%}")

# %% [markdown] id="try-text"
r"""
## Ten digits

The settings below are poor on purpose. Change them and run the cell again, until the validation accuracy is **at least 96 %**. Your budget is 10,000 parameters, 5 layers, 100 epochs and 3,000 iterations; an epoch takes one iteration for each batch of the 1,078 training images.

Read the curves as you did in lesson 7, and change one thing at a time. Are both costs still falling, jumping about, level, or drawing apart?
"""

# %% id="try"
settings = {"layer_dims": [64, 8, 10], "learning_rate": 0.02, "batch_size": 64, "epochs": 20}

history = fit(X_train, digits_train, **settings)

print(f"training accuracy    {accuracy(X_train, digits_train, history[-1]):.1%}")
print(f"validation accuracy  {accuracy(X_val, digits_val, history[-1]):.1%}")
plots.learning_curves(
    cost_curve(X_train, digits_train, history), cost_curve(X_val, digits_val, history), "epoch"
)

# %% [markdown] id="settings-text"
r"""
### Exercise: hand in your settings

The check trains your choice on the same split, and wants 96 % on the validation set. It uses the reference functions, whose random numbers may differ from yours, so leave a little margin. It also holds you to the budget above.
"""

# %% exercise="my_settings" work="decide"

# %% [markdown] id="baseline-text"
r"""
### Compared with what?

A score means little until you know what something simpler gets. That something is called a **baseline**. Blind guessing gets 10 %. A sterner baseline is the **linear model**, `[64, 10]`: no hidden layer, only a weighted sum of the pixels for each digit, and a softmax.
"""

# %% [markdown] ask="linear_digits" reply="percent" within=3
r"""
**Predict.** Trained and tuned in the same way as a network with a hidden layer, what validation accuracy does the linear model reach, in per cent?

- [x] 97
- [ ] 10
  That is blind guessing. A linear model can learn where each digit usually has ink.
- [ ] 50
  A linear model is helpless on XOR, in two dimensions. With 64, there is far more room for a flat boundary.

**Why.** That is within a point or two of the network, and enough to pass the exercise above. These digits are centred and all of one size, so one template for each does nearly the whole job. Your 96 % shows that your code works and that you can tune it. It does not show that hidden layers were needed.
"""

# %% id="linear-baseline"
for layer_dims in ([64, 10], [64, 96, 10]):
    print(f"{layer_dims!s:13} {best_accuracy(layer_dims, batch_size=32, epochs=40):.1%}")

# %% [markdown] id="final-text"
r"""
The choosing is over, so the validation images are free to join the training set. We train once more, and then open the test set, once. (Strictly, earlier lessons have shown you these images too. In a real project, the test set is locked away from the first day.)
"""

# %% id="final"
parameters = fit(X_rest, digits_rest, **mine.my_settings())[-1]
predictions = classify(X_test, parameters)

print(f"test accuracy  {np.mean(predictions == digits_test):.1%}")

# %% [markdown] id="confusion-text"
r"""
Don't read much into the last digit. There are 359 test images, so each is worth 0.3 of a point, and another split could move the result by a point or so.

## What did it learn?

Accuracy says how often the network is wrong. A **confusion matrix** says *how*: row $i$ and column $j$ count the examples of class $i$ that were taken for class $j$.

### Exercise: the confusion matrix
"""

# %% exercise="confusion_matrix" work="build"

# %% id="confusion"
plots.confusion(mine.confusion_matrix(digits_test, predictions, 10))

# %% [markdown] id="mistakes-text"
r"""
Read along a row to see what becomes of one digit, and down a column to see what gets mistaken for it. Here are the images behind the entries off the diagonal.
"""

# %% id="mistakes"
wrong = (predictions != digits_test)[0]
pairs = zip(digits_test[0, wrong], predictions[0, wrong], strict=True)

plots.digits(X_test[:, wrong], [f"{a} → {b}" for a, b in pairs], "the truth, and then the guess")

# %% [markdown] id="shift-text"
r"""
## Your own handwriting

The test images were new to the network, but they were collected and prepared just as the training images were. Before you draw anything, here is a small taste of the world outside.
"""

# %% [markdown] ask="shifted_digits"
r"""
**Predict.** We move every test image one pixel to the right. You could still read them. What does the network score?

- [ ] As much as before: the shapes are the same.
  The same to you. The network has a separate weight for each pixel, and most of the ink is now under other weights.
- [ ] About 90 %: it loses only the doubtful ones.
  That would be so if it had learnt shapes, wherever they are. Nothing in its training asked for that.
- [x] About a half.

**Why.** Nobody told the network which pixels are neighbours, and it has never seen a digit off centre. It learnt where the ink of a 3 falls, and one pixel is an eighth of the image. A test score holds for data like the test set, and promises nothing about any other.
"""

# %% id="shifted"
images = X_test.reshape(8, 8, -1)  # row, column, example
X_moved = np.roll(images, 1, axis=1).reshape(64, -1)  # the last column is nearly blank

print(f"accuracy after the move  {accuracy(X_moved, digits_test, parameters):.0%}")
one_of_each = X_moved[:, [np.argmax(digits_test == digit) for digit in range(10)]]
pairs = enumerate(classify(one_of_each, parameters)[0])
plots.digits(one_of_each, [f"{a} → {b}" for a, b in pairs], "the truth, and then the guess")

# %% [markdown] id="pad-text"
r"""
Now draw. The network behind this pad is the one that you have just trained. The pad first makes your drawing as much like the training images as it can: it centres it, scales it, redraws it with a thick pen, and shrinks it to 8 × 8.

Draw each digit twice, and keep count. Then try a 7 with a bar and without, a 1 with a foot, and something that is no digit at all.
"""

# %% id="pad"
widgets.drawing_pad(parameters)

# %% [markdown] id="question-text"
r"""
You will probably count more mistakes than the test set led you to expect. The pad can mend size and position, but not style. The training images came from only 13 people, writing with a pen, and the same people wrote the test images. You are a new writer, with a mouse or a finger. And a softmax must share out all of its probability, so even a scribble is called a digit, often with confidence.

### In your own words

Write a short report on your digit classifier, for someone who might use it. What accuracy should they expect, and why should they believe that figure? Which mistakes does it make? And on what kind of image would you *not* trust it?
"""

# %% [markdown] question="written_capstone"
r"""
**Model answer.** Expect about 97 or 98 %, give or take a point. That was measured once, on 359 images that played no part in training or in choosing the settings. The few mistakes are mostly between digits that share strokes at this size, and the confusion matrix shows which. All the images were centred, scaled to 8 × 8 and taken from one collection, and the same writers appear in training and test. So I would not trust the figure for other handwriting, or for digits that are shifted, rotated or photographed. The network also has no way to say that an image is not a digit at all.

**Rubric.** 1 point: gives the test accuracy, and says that the test set was not used for any choice. 1 point: names a mistake from their own confusion matrix, and a kind of input unlike the training data.
"""

# %% [markdown] id="recap"
r"""
## Recap

- For many classes, use one-hot labels, a softmax and cross-entropy. The backward pass starts from $A^{[L]} - Y$, prediction minus truth, just as for the sigmoid.
- Mini-batches trade a little noise for many more steps.
- Set every score beside a baseline. On these digits a linear model gets about 97 %, so hidden layers have little left to add.
- Tune on validation data, test once, and look at the mistakes. The test score holds only for data like the test set.

You have now built all of a deep network, and the second part of the course puts it to use. It still has to earn its layers.

**Next:** [lesson 9](09_features.ipynb), where the task is to *add* handwritten digits, a linear model does no better than guessing, and depth wins a fair contest.
"""

# %% id="summary"
summary("08_capstone")
