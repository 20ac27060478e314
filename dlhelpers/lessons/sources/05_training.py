# %% [markdown] id="title"
r"""
# 5 · Training

You can now measure how wrong a network is, and which way each parameter should move. What remains is to move them, many times over. By the end of this lesson you will be able to

- train a network with gradient descent, entirely on your own code,
- judge it on examples that it has never seen,
- explain why a deep network may refuse to learn, and work out the cure.

**Time:** about 35 minutes up to the marked break, and 40 after it.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, data, hint, plots, widgets
from dlhelpers.workspace import Mine, bring_in, review, summary

mine = Mine()
bring_in("02_dimensions", "03_forward", "04_backward")

# %% id="review"
review("05_training")

# %% [markdown] id="descent"
r"""
## Gradient descent

Say that a weight is 1, and the cost's slope there is 2. Raising the weight would raise the cost, so we lower it, by some share of the slope. With a share of 0.3 it becomes $1 - 0.3 \cdot 2 = 0.4$. Had the slope been negative, the same rule would have raised it.

That share is the **learning rate**, $\alpha$. **Gradient descent** does this to every parameter at once:

$$W^{[l]} \leftarrow W^{[l]} - \alpha \, dW^{[l]}, \qquad\qquad b^{[l]} \leftarrow b^{[l]} - \alpha \, db^{[l]}.$$

The gradient only describes the slope right where we stand, so we take one step, and then look again.
"""

# %% [markdown] ask="a_long_step" topic="gradient_step"
r"""
**Predict.** The cost $J = w^2$ has the slope $2w$, and its minimum at 0. From $w = 1$, a rate of 0.3 soon gets close. What does a rate of 1.1 do?

- [ ] It gets there sooner.
  A longer step is quicker, until it carries you past the bottom. Work out the first one.
- [ ] It jumps past 0, and then settles.
  It does jump past. But it lands at $-1.2$, which is higher up than where it began.
- [x] It swings from side to side, ever further out.
- [ ] It runs away in one direction.
  Once $w$ is negative, so is the slope, and the next step heads back.

**Why.** Each step turns $w$ into $w - 2.2\,w = -1.2\,w$. Every step sets off downhill, and still the cost rises. Compare the three rates below: one crawls, one arrives, and one overshoots by more each time.
"""

# %% id="three-rates"
for learning_rate in (0.01, 0.3, 1.1):
    w, path = 1.0, ""
    for _ in range(7):
        w = w - learning_rate * 2 * w
        path += f"{w:7.2f}"
    print(f"rate {learning_rate:4}:{path}")

# %% [markdown] id="surface-text"
r"""
With two parameters, the cost becomes a landscape. Here is the smallest network that has two: one linear unit, $w x + b$, fitted to five points with half the squared error. Each place on the map is one choice of $w$ and $b$.

1. Move **steps** from 1 to 30. The path crosses each ring squarely, so it doesn't head straight for the bottom. Why do its steps get shorter, when the rate never changes?
2. Raise the **learning rate**, a notch at a time. Find the one that gets lowest in 10 steps, and the first that climbs out.
"""

# %% id="surface"
widgets.descent_explorer()

# %% [markdown] id="update-text"
r"""
A step is the rate times the slope, so it shrinks as the ground levels out. And this bowl is steep across, but gentle along its length. The steep direction limits the rate, and the gentle one then decides how long you wait. A real network has thousands of directions and no map, so the curve on the right is all that you will see.

### Exercise: the update

Apply the rule to every $W$ and every $b$.
"""

# %% exercise="update_parameters"

# %% [markdown] id="step-text"
r"""
### Exercise: one step of training

Now the parts come together. You have the update, and these from the last two lessons:

- `L_model_forward(X, parameters)` returns `AL, caches`,
- `compute_cost(AL, Y)` returns the cost,
- `L_model_backward(AL, Y, caches)` returns `grads`.
"""

# %% exercise="training_step" work="build"

# %% [markdown] id="loop-text"
r"""
### Exercise: the training loop

Create the parameters with `initialize_parameters_deep(layer_dims)`. Then take `num_iterations` steps, each from where the last one ended, and keep the costs. One step is called an **iteration**.
"""

# %% exercise="L_layer_model" points=3 work="build"

# %% [markdown] id="predict-text"
r"""
### Exercise: from probabilities to answers

The network gives the probability of label 1. Answer with whichever label is the likelier.
"""

# %% exercise="predict" points=1

# %% [markdown] id="digits-text"
r"""
## Odd or even?

Back to the handwritten digits. They were collected by E. Alpaydin and C. Kaynak, and are shared through the UCI Machine Learning Repository (CC BY 4.0). The task is harder than it sounds: 1, 3, 5, 7 and 9 have no shape in common, and a 3 looks more like an 8 than like a 1.

A network can score well on its training examples just by memorising them. To find out whether it has learnt anything more, we **hold out** a fifth of the images, and never train on them.
"""

# %% id="digits"
X, digits = data.load_digits()
X_train, digits_train, X_test, digits_test = data.split(X, digits, held_out=0.2, seed=0)
Y_train, Y_test = digits_train % 2, digits_test % 2

print("training:", X_train.shape, "  held out:", X_test.shape)
plots.digits(X_train, [f"y = {y}" for y in Y_train[0, :10]], "its label, 1 for odd")

# %% [markdown] id="train-text"
r"""
We begin with one hidden layer of 32 units, a rate of 0.5, and 1,000 iterations. Training takes a few seconds.
"""

# %% [markdown] ask="first_cost" topic="cost_by_hand"
r"""
**Predict.** Near what value will the cost curve start?

- [ ] 0
  That is the cost of being certain and right, where we hope to end.
- [ ] 0.5
  That is about what the untrained network *answers*. The loss is minus the logarithm of it.
- [x] 0.7
- [ ] There is no telling, since the weights are random.
  They are random but small, so the output's sum is near 0 whatever they are.

**Why.** The untrained network answers about 0.5 to everything, and a shrug costs 0.693. Check this whenever you train: a first cost far above it means that something is wrong before the first step.
"""

# %% id="train"
trained, costs = mine.L_layer_model(X_train, Y_train, [64, 32, 1], 0.5, 1000)

plots.costs(costs, iterations=1000)

# %% [markdown] id="accuracy-text"
r"""
The cost falls quickly at first, and then ever more slowly, as it did in the bowl. Any spike on the way is the overshooting that you saw with $w^2$: the steps were too long for a steep stretch, and then the network recovered. Now for the test that counts.
"""

# %% id="accuracy"
predictions = mine.predict(X_test, trained)
train_accuracy = np.mean(mine.predict(X_train, trained) == Y_train)
test_accuracy = np.mean(predictions == Y_test)

print(f"training accuracy  {train_accuracy:.1%}")
print(f"held-out accuracy  {test_accuracy:.1%}")

# %% [markdown] id="mistakes-text"
r"""
More than 95 % on images that it never saw, with no library doing the learning for you. The held-out figure is the one to report, since the training figure tends to flatter. But how much of it do we owe to the hidden layer?
"""

# %% [markdown] ask="odd_without_a_layer" reply="percent" within=5
r"""
**Predict.** Take the hidden layer away, which leaves logistic regression: one weight for each pixel. What percentage of the held-out images will it get right?

- [x] 93
- [ ] 50
  That is guessing. The odd digits have no shape in common, but many a pixel is still inked more often in one group than in the other.
- [ ] 70
  In a plane, one straight line can do little. With 64 inputs there is far more room to slide a flat boundary between two groups.

**Why.** One weighted sum goes a long way. What the hidden layer earns is the rest, and it removes most of the remaining mistakes. Always measure the simple model too, or you won't know what your network is worth.
"""

# %% id="no-hidden-layer"
linear, _ = mine.L_layer_model(X_train, Y_train, [64, 1], 0.5, 1000)

for name, answers in (("[64, 1]", mine.predict(X_test, linear)), ("[64, 32, 1]", predictions)):
    print(f"{name:12} {np.mean(answers == Y_test):.1%}, with {np.sum(answers != Y_test)} mistakes")

# %% [markdown] id="look-text"
r"""
A single number hides a lot, so make a habit of looking at the mistakes. Here are the network's. Would you have got them right?
"""

# %% id="mistakes"
wrong = (predictions != Y_test)[0]
captions = [f"{d}, called\n{'even' if d % 2 else 'odd'}" for d in digits_test[0, wrong]]

plots.digits(X_test[:, wrong], captions, "the true digit, and the wrong answer")

# %% [markdown] id="break"
r"""
## A good place for a break

You have trained a network, from nothing but NumPy. The second half makes it deep. When you come back, choose **Run > Run All Cells** to pick up where you were.
"""

# %% [markdown] id="stall-text"
r"""
## Going deeper

Your code works at any depth, so let's add layers. Many tutorials start the weights at 0.01 times a standard normal number, whatever the size of the layer, and we will try their recipe first.
"""

# %% [markdown] ask="which_depth_learns" topic="signal_size"
r"""
**Predict.** From such weights, we train networks with 1, 3 and 8 hidden layers of 16 units. How will they do?

- [ ] All learn, and the deepest learns best.
  It can represent the most. But it must also find its way there, by gradients that have passed through every layer.
- [ ] All learn, and the deeper ones a little more slowly.
  Each layer multiplies the signal by its tiny weights, so the effect doesn't add up: it compounds.
- [x] Only the shallowest learns at all.

**Why.** The two deep networks lie on top of each other, at 0.693, the cost of learning nothing. Yet there is no bug. The next section finds the cause.
"""

# %% id="stall"
def initialize_small(layer_dims, seed=0):
    rng = np.random.default_rng(seed)
    return {
        name: 0.01 * rng.standard_normal(shape) if "W" in name else np.zeros(shape)
        for name, shape in mine.parameter_shapes(layer_dims).items()
    }


def costs_by_depth(initialize):
    curves = {}
    for hidden in (1, 3, 8):
        parameters, costs = initialize([64] + [16] * hidden + [1]), []
        for _ in range(600):
            parameters, cost = mine.training_step(X_train, Y_train, parameters, 0.1)
            costs.append(cost)
        curves[f"{hidden} hidden"] = costs
    return curves


small_curves = costs_by_depth(initialize_small)
plots.costs(small_curves, iterations=600)

# %% [markdown] id="one-layer-text"
r"""
## The size of the signal

To understand those curves, watch what a single layer does to the numbers that pass through it. Positive and negative values would cancel in an average, so we average their *squares*. The root of that is a typical size.

This layer has 100 inputs, and weights with a standard deviation of 0.05.
"""

# %% id="one-layer"
rng = np.random.default_rng(0)
A_in = rng.standard_normal((100, 500))
W = 0.05 * rng.standard_normal((200, 100))
Z = W @ A_in

plots.one_layer(A_in, Z, np.maximum(0, Z))

# %% [markdown] id="he-text"
r"""
Two things happen, and we can account for both.

**The sum.** Take a unit with just two inputs, $z = w_1 a_1 + w_2 a_2$. Then $z^2 = w_1^2 a_1^2 + w_2^2 a_2^2 + 2 w_1 w_2 a_1 a_2$. The weights are drawn separately, so the last term is as often negative as positive, and averages to 0. What remains is one $w^2 a^2$ for each input. Our layer has 100 of those, and so it multiplies the average square by $100 \cdot 0.05^2 = 0.25$.

**ReLU** then sets half of the sums to 0, which halves the average square.

The weights' own average square is their **variance**, $v$: the square of their standard deviation. So, with a bar for an average, one whole layer does this:

$$\overline{a_\text{out}^2} = \frac{n^{[l-1]} \, v}{2} \; \overline{a_\text{in}^2}.$$

Our deep networks had 16 inputs to a layer, and $v = 0.01^2$, so the factor was 0.0008. Its root is about $1/35$: the signal came out of **each** layer 35 times smaller.
"""

# %% [markdown] ask="ten_layers_at_lesson_two" topic="signal_size" reply="number" within=1
r"""
**Predict.** Lesson 2's weights have a standard deviation of $1 / \sqrt{n^{[l-1]}}$. After ten ReLU layers, how many times smaller is the signal's typical size?

- [x] 32
- [ ] 1
  That scale does keep the size through the sum. But lesson 2 left out ReLU.
- [ ] 1024
  That is what happens to the average *square*. The typical size is its root.
- [ ] 20
  Ten halvings don't add up. They multiply.

**Why.** Here $n v = 1$, so each layer halves the average square. Ten layers divide it by $2^{10} = 1024$, and the typical size by its root, 32. That is far better than before, and it still gets worse with depth.
"""

# %% [markdown] id="scale-text"
r"""
Try it. The weights below have a standard deviation of $c / \sqrt{n}$, so $c = 1$ is lesson 2's scale. Make the signal vanish, and make it explode. Then **find the $c$ that holds it steady**. How much room for error is there with 5 layers, and how much with 40?
"""

# %% id="scale"
widgets.scale_explorer()

# %% [markdown] id="he-exercise"
r"""
### Exercise: He initialisation

The slider gave you a rough value, and the equation gives the exact one. Find the standard deviation at which a ReLU layer's factor is 1. Then copy your initialiser from lesson 2, and change its scale to that. It is called **He initialisation**, after Kaiming He and his colleagues (2015).
"""

# %% exercise="initialize_parameters_he" work="derive"

# %% [markdown] id="sizes-text"
r"""
Let's test the theory before we train. We run one forward and one backward pass through eight hidden layers, from nine random starts at each of the two scales, and measure every layer.
"""

# %% id="sizes"
starts = {"Scale 0.01": initialize_small, "He's scale": mine.initialize_parameters_he}
passes = {name: [] for name in starts}
for name, initialize in starts.items():
    for seed in range(9):
        AL, caches = mine.L_model_forward(X_train, initialize([64] + [16] * 8 + [1], seed))
        grads = mine.L_model_backward(AL, Y_train, caches)
        passes[name].append(([Z for _, Z in caches], grads))

plots.sizes_by_start(passes)

# %% [markdown] id="cure-text"
r"""
On the left, the signal from the small weights dwindles layer by layer, as we calculated. At He's scale it stays about level. (A single start can drift, because layers this narrow stray from the average.)

On the right, the small weights' gradients are tiny in **every** layer. That is because $dW^{[l]}$ is a product of two things: $A^{[l-1]}$, which shrank on its way up, and $dZ^{[l]}$, which shrank on its way down through the same weights. Wherever a layer sits, the two have crossed the whole network between them. This is the problem of **vanishing gradients**. Weights that are too large give its mirror image, **exploding gradients**, where one step can throw the network far up the side of its bowl.

Now the same three networks, with the same data and the same learning rate. Only the start is different.
"""

# %% id="cure"
he_curves = costs_by_depth(mine.initialize_parameters_he)

plots.cost_panels({"Scale 0.01": small_curves, "He's scale": he_curves})

# %% [markdown] id="two-text"
r"""
All three learn, though the deeper ones overshoot now and then on the way. One number, chosen before training began, made the difference.

To be fair, lesson 2's scale would have cured these three as well: eight layers shrink its signal only 16 times. Does He's 2 ever matter, then? Thirty layers shrink it over 30,000 times, so let's look there. We use 200 images, to keep it quick.
"""

# %% id="thirty-layers"
he = mine.initialize_parameters_he([64] + [32] * 30 + [1])
without_the_2 = {name: array / np.sqrt(2) for name, array in he.items()}

deep_curves = {}
for name, parameters in (("lesson 2's scale", without_the_2), ("He's scale", he)):
    deep_curves[name] = []
    for _ in range(400):
        parameters, cost = mine.training_step(X_train[:, :200], Y_train[:, :200], parameters, 0.01)
        deep_curves[name].append(cost)

plots.costs(deep_curves, iterations=400)

# %% [markdown] id="leaky-text"
r"""
The same random numbers, apart from one factor, and only one network gets going. A rate 10 or 100 times larger doesn't rescue the other in this time. The ride is rough even at He's scale, though, and an occasional start ends little better than it began. A good start lets so deep a network learn, and doesn't make it easy.

### Exercise: a scale for another activation

The 2 belongs to ReLU. A leaky ReLU doesn't set the negative sums to 0, but multiplies them by a number, `leak`. Go through the argument again, and find the standard deviation that keeps the signal steady. You can test your formula at both ends, since you know what a leak of 0 and a leak of 1 should give.
"""

# %% exercise="steady_scale" points=3 work="derive"

# %% [markdown] id="mixed-text"
r"""
Nothing in the loop depends on the activations. Here it is once more, on your `mixed_forward` and `mixed_backward`, with a different one in every layer. (For small sums, tanh is nearly linear, like a leak of 1.)
"""

# %% id="mixed"
activations = ["tanh", "relu", "leaky_relu", "sigmoid"]
layer_dims, leaks = [64, 32, 16, 8, 1], [1, 0, 0.01, 1]

rng, parameters = np.random.default_rng(0), {}
for l, leak in enumerate(leaks, start=1):
    n_l, n_prev = layer_dims[l], layer_dims[l - 1]
    parameters[f"W{l}"] = mine.steady_scale(n_prev, leak) * rng.standard_normal((n_l, n_prev))
    parameters[f"b{l}"] = np.zeros((n_l, 1))

for _ in range(600):
    AL, caches = mine.mixed_forward(X_train, parameters, activations)
    grads = mine.mixed_backward(AL, Y_train, caches, activations)
    parameters = mine.update_parameters(parameters, grads, 0.1)

AL, _ = mine.mixed_forward(X_test, parameters, activations)
print(f"held-out accuracy  {np.mean((AL > 0.5) == Y_test):.1%}")

# %% [markdown] id="playground-text"
r"""
It does about as well as ReLU alone, and no better. The point is that your code can now train any such network.

## Watch it happen

The playground below trains a network while you watch, to tell the blue points from the orange ones. It starts with four hidden layers and weights of 0.01. Its *validation* points are held out, like our test images.

1. Press **play**. The cost stays at 0.693, and the chart on the right shows why. (The last activation is large only because the sigmoid of 0 is 0.5.)
2. Open **Training**, change the initialisation to **He**, and play again.
3. Raise the **learning rate** until training breaks. Watch the count of *dead* units, beside the small pictures. Their ReLU is shut for every example, so their weights get no gradient. A few do no harm, but a whole dead layer stops everything.
"""

# %% id="playground"
widgets.playground(hidden_layers=4, initialization=0.01)

# %% [markdown] id="my-code-text"
r"""
With **run on my code** ticked, the playground runs this notebook's functions exactly as they are, right or wrong. So you can watch what a bug does. Here is a backward pass that forgets ReLU's gate.
"""

# %% [markdown] ask="a_forgotten_gate" topic="cost_curves"
r"""
**Predict.** What will training with it do?

- [ ] Crash.
  $dA$ and $dZ$ have the same shape, so NumPy has nothing to object to.
- [ ] Make the cost rise from the start.
  The last layer's gradient is still right, and the others are partly right.
- [x] Lower the cost at first, and never get far.
- [ ] Learn just as well, a little more slowly.
  That would be so if the gradients were only too short. These point in the wrong direction, in every layer but the last.

**Why.** A falling cost is no proof that a gradient is right, which is why lesson 4 checked yours. Play it for 2,000 steps or so, and press **pin** to keep its curve. Then remove the tick and play again: the real thing goes on to nearly 0.
"""

# %% id="my-code"
def forgetful_backward(AL, Y, caches):
    grads, dZ = {}, AL - Y
    for l in range(len(caches), 0, -1):
        (A_prev, W, _), _ = caches[l - 1]
        grads[f"dW{l}"] = dZ @ A_prev.T / Y.shape[1]
        grads[f"db{l}"] = dZ.mean(axis=1, keepdims=True)
        dZ = W.T @ dZ  # the bug: this is dA, and it has not been through ReLU
    return grads


widgets.playground(dataset="spirals", width=16, learning_rate=0.3, backward=forgetful_backward)

# %% [markdown] id="question-text"
r"""
Now invent a bug of your own, and see whether the curve would have given it away.

### In your own words

A classmate's network has ten hidden ReLU layers. Its cost stays at 0.693, and they plan to fix that by adding more layers. What do you suspect, and what would you measure to confirm it? What will their plan do, and what should they do instead?
"""

# %% [markdown] question="written_training"
r"""
**Model answer.** A cost of 0.693 means that the network answers 0.5 to everything, so I suspect that the weights start too small and that the signal and the gradients vanish. I would print the typical size of each layer's $Z$ and $dW$ after one pass, and expect $Z$ to shrink by about the same factor in each layer. Every added layer would shrink them by that factor again, so the plan makes things worse. They should start the weights with a standard deviation of $\sqrt{2 / n^{[l-1]}}$, at which a ReLU layer keeps the signal's size on average.

**Rubric.** 1 point: suspects vanishing signals or gradients, and would measure their size in each layer. 1 point: more layers compound the problem, and He's scale cures it.
"""

# %% [markdown] id="recap"
r"""
## Recap

- Training repeats four things: forward, cost, backward, update. Too low a rate crawls, and too high a rate climbs out.
- Judge a network on examples that were held out, beside a simpler model, and look at its mistakes.
- Each layer multiplies the signal's size by some factor, and depth raises that factor to a power. Below 1 the signal vanishes, and above 1 it explodes. He's scale, $\sqrt{2 / n^{[l-1]}}$, makes it 1 for ReLU.

**Next:** [6 · Depth against width](06_depth_vs_width.ipynb), where we ask what all those layers are good for.
"""

# %% id="summary"
summary("05_training")
