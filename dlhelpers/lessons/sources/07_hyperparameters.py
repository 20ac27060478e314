# %% [markdown] id="title"
r"""
# 7 · Parameters and hyperparameters

Gradient descent chooses thousands of numbers for you, and leaves you a handful that decide whether it succeeds. By the end of this lesson you will be able to

- tell parameters from hyperparameters, and say what each one chooses,
- recognise the effect of each of the five main hyperparameters,
- search them, with a grid and at random, and tune a network to a target,
- report a score that you have not fooled yourself about.

**Time:** about 60 minutes.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, data, hint, plots, sweep, train, widgets
from dlhelpers.workspace import Mine, review, summary

mine = Mine()

# %% id="review"
review("07_hyperparameters")

# %% [markdown] id="two-kinds"
r"""
## Two kinds of number

**Parameters** are learnt from the data. They are what you would save, to use the network tomorrow. **Hyperparameters** are set before training starts, and they control which parameters it ends up with.

Much else passes through a training run that is neither: values that are worked out from those two and the data, used for a moment, and thrown away.

### Exercise: sort them

Make the function return this dictionary, with each blank filled in as `"parameter"`, `"hyperparameter"` or `"neither"`.

```python
{
    "W2": "", "learning rate": "", "A1": "", "width of layer 1": "", "b1": "",
    "activation function of layer 2": "", "dW1": "", "number of iterations": "",
}
```
"""

# %% exercise="sort_quantities" work="decide"

# %% [markdown] id="class-text"
r"""
## A class of functions, and one pick from it

Here is a way to see the difference, which we take from Tamara Broderick's lectures. Once you fix the architecture, each choice of parameters gives one function, called a **hypothesis**. All of them together are the **hypothesis class**: everything that this learner could ever come to believe. With two inputs, we can draw a hypothesis as its **boundary**, the line where its answer changes from 0 to 1. For logistic regression, the class is all straight boundaries.

We can get a feel for a class by drawing its members at random. The course has a fast trainer of its own: `train` makes one run, and `sweep` makes many. With zero iterations, a sweep leaves us its random starts.
"""

# %% id="classes"
X, Y = data.circles(120)
architectures = {"no hidden layer": [2, 1], "one layer of 4": [2, 4, 1],
                 "two layers of 16": [2, 16, 16, 1]}

sampled, trained = {}, {}
for name, dims in architectures.items():
    sampled[name] = sweep(X, Y, seeds=20, layer_dims=dims, num_iterations=0, bias_scale=0.5)
    trained[name] = train(X, Y, dims, learning_rate=0.3, num_iterations=3000, bias_scale=0.5)

plots.hypotheses(sampled, trained, X, Y)

# %% [markdown] id="five-text"
r"""
ReLU networks draw lines with corners, and larger ones draw more corners. Training is a search through the class for a member that fits. On the left no member does, and no amount of training can change that.

So hyperparameters come in two sorts. The number of layers, their widths and their activation functions **define the class**. The learning rate and the number of iterations leave the class as it is, and **steer the search** within it.

## Five hyperparameters, one at a time

Our test bed is a pair of spirals. We start from a setting that works, and change one thing at a time. To judge each network we use a **validation set**: more points of the same kind, on which we never train.

### 1. The learning rate
"""

# %% [markdown] ask="four_rates" topic="cost_curves"
r"""
**Predict.** We train for 3,000 iterations at each of the rates 0.003, 0.03, 0.3 and 3. How does the final cost change as the rate rises?

- [ ] It falls all the way.
  Longer steps cover more ground, but the gradient only describes the slope close by. Somewhere a step becomes too long.
- [ ] It rises all the way.
  Short steps are the safest, but we have only 3,000 of them, and they have a long way to go.
- [x] It falls, and then rises.
- [ ] It hardly changes.
  That would be so if every run had the time to reach the same valley, and stayed in it. Some lack the time, and some don't stay.

**Why.** Too low a rate crawls. Too high a rate thrashes about, or gets stuck. The best is usually a little below the rate at which training breaks.
"""

# %% id="rates"
X, Y = data.spirals(300, noise=0.06, seed=0)
validation = data.spirals(500, noise=0.06, seed=1)
base = {"layer_dims": [2, 16, 16, 1], "learning_rate": 0.3, "num_iterations": 3000}


def vary(name, values):
    return sweep(X, Y, [{**base, name: value} for value in values], validation=validation)


runs = vary("learning_rate", [0.003, 0.03, 0.3, 3])
plots.costs({f"rate {run['learning_rate']}": run.costs for run in runs}, iterations=3000)

# %% [markdown] id="iterations-text"
r"""
Notice that we moved in factors of ten. With a learning rate, it is the order of magnitude that matters.

### 2. The number of iterations

Now a large network, and only 40 noisy points to train it on. They come from two half moons that hook into each other.
"""

# %% [markdown] ask="long_training" topic="cost_curves"
r"""
**Predict.** Over 3,000 iterations the training cost falls almost to 0. What does the validation cost do?

- [ ] It follows the training cost down, a little above it.
  That is what happens with plenty of examples. Here over a thousand parameters are fitted to 40 points, some of which strayed into the wrong moon.
- [x] It falls for a while, and then climbs.
- [ ] It falls for a while, and then stays level.
  Once the pattern is learnt, more training looks harmless. But the network goes on changing, to win the last few training points.
- [ ] It climbs from the start.
  The first thing that the network learns is the rough shape of the moons, and that is true of new points as well.

**Why.** First the network learns the pattern. Then it learns the accidents of those 40 points, and grows sure of things that are false. That is **overfitting**, and the training cost gives no warning of it.
"""

# %% id="iterations"
few, many = data.moons(40, noise=0.3, seed=0), data.moons(500, noise=0.3, seed=1)
model = train(*few, [2, 32, 32, 1], learning_rate=0.3, num_iterations=3000, validation=many)

plots.learning_curves(dict(enumerate(model.costs)), model.validation_costs, "iteration")

# %% [markdown] id="overfitted-text"
r"""
Here is that same run at two moments, drawn in the plane. Compare the two boundaries, and how sure each network is.
"""

# %% id="overfitted"
early = train(*few, [2, 32, 32, 1], learning_rate=0.3, num_iterations=200)

plots.fitted_boundaries({"After 200 iterations": early, "After 3,000": model}, *few, many)

# %% [markdown] id="epochs-text"
r"""
The later boundary goes out of its way for single points: it is overfitted. It is also sure of itself nearly everywhere, and a confident mistake costs far more than a hesitant one. That is how the cost can soar while the accuracy hardly moves. Lesson 10 has the cures.

Training time is counted in two units, which are often confused. An **iteration** is one update of the parameters. An **epoch** is one pass over all $m$ examples. So far they have been the same, since each update used every example. With a large set it is usual to give each update only a **batch** of them, as you will in lesson 8.
"""

# %% [markdown] ask="epochs_of_a_run" topic="epochs" reply="number"
r"""
**Predict.** A run has 600 examples, and makes 90 iterations with batches of 20. How many epochs is that?

- [x] 3
- [ ] 90
  An iteration is an epoch only when its batch is the whole set.
- [ ] 30
  That is the number of iterations in one epoch. How many times does it go into 90?
- [ ] 4.5
  20 is the size of a batch, and not the number of batches in a pass.
- [ ] 1800
  That many examples are used in all, and every 600 of them make an epoch.

**Why.** One pass takes $600 / 20 = 30$ iterations, and $90 / 30 = 3$.
"""

# %% [markdown] id="depth-text"
r"""
### 3. The number of hidden layers

The remaining three hyperparameters change the class, so we look at the boundaries themselves.
"""

# %% id="depth"
depths = [0, 1, 2, 4]
runs = vary("layer_dims", [[2] + [16] * depth + [1] for depth in depths])

plots.boundaries(runs, [f"{depth} hidden" for depth in depths], X, Y)

# %% [markdown] id="shallow-text"
r"""
A straight line can't follow a spiral: it **underfits**. Two hidden layers are enough, and two more add little. (The deeper networks also have more parameters, so this is no fair contest. Lesson 9 holds one.)
"""

# %% [markdown] ask="class_or_search"
r"""
**Predict.** One hidden layer of 16 got about 88 %, and two got about 97 %. What does that tell you about the class of networks with one hidden layer of 16?

- [ ] Its best member gets about 88 %.
  88 % is the score of the member that one search had reached when we stopped it.
- [ ] None of its members can match two layers.
  Deeper classes can hold things that shallow ones don't, as lesson 6 showed. But that took a proof, and one run is not one.
- [ ] Its members overfit the spirals.
  An overfitted network gets its training points right. In the picture, this one misses a good many of them.
- [x] Only that its best gets 88 % or more.

**Why.** A good score shows what a class can do, but a poor one doesn't show what it can't. Given 20,000 iterations, the same network reaches about 95 %. It was the search that fell short.
"""

# %% id="longer"
runs = sweep(X, Y, seeds=3, validation=validation, layer_dims=[2, 16, 1], learning_rate=0.3,
             num_iterations=20_000)

plots.boundaries(runs, [f"seed {run['seed']}" for run in runs], X, Y)

# %% [markdown] id="width-text"
r"""
### 4. The width of the layers
"""

# %% id="width"
widths = [2, 4, 16, 64]
runs = vary("layer_dims", [[2, width, width, 1] for width in widths])

plots.boundaries(runs, [f"width {width}" for width in widths], X, Y)

# %% [markdown] id="activation-text"
r"""
With this much training the narrow layers fall short. They have few corners to draw with, and no spare units to ease the search. Once there are enough, more make little difference.

### 5. The activation function
"""

# %% id="activation"
names = ["linear", "sigmoid", "tanh", "relu"]
runs = vary("activations", [[name, name, "sigmoid"] for name in names])

plots.boundaries(runs, names, X, Y)

# %% [markdown] id="playground-text"
r"""
Two of the four fail, for different reasons. With linear layers, the *class* holds nothing but straight lines. With sigmoids the class is fine, since a sigmoid is only a shifted and rescaled tanh, but the *search* is slow: a slope of at most 0.25 shrinks the gradient in every layer. Give it a higher rate and more iterations, and it gets there.

That is the catch in changing one thing at a time. The best value of each hyperparameter depends on the others.

See for yourself. Can you get these sigmoids to learn the spirals? Watch the gradients as you add layers.
"""

# %% id="playground"
widgets.playground(dataset="spirals", width=16, activation="sigmoid", learning_rate=0.3)

# %% [markdown] id="combinations-text"
r"""
## Searching

Why not try every combination, then?
"""

# %% [markdown] ask="size_of_a_grid" topic="grid_size" reply="number"
r"""
**Predict.** You would like to try 5 learning rates, 4 lengths of run, 5 depths, 5 widths and 3 activation functions, in every combination. How many runs is that?

- [x] 1500
- [ ] 22
  That is the count for changing one thing at a time. Here each value of one goes with every combination of the others.

**Why.** The choices multiply: $5 \cdot 4 \cdot 5 \cdot 5 \cdot 3 = 1500$. At ten minutes a run, that is ten days, and it did not even let the layers differ from each other.
"""

# %% [markdown] id="grid-text"
r"""
### Exercise: a grid search

A **grid search** tries every combination of a few values. List them: for `{"a": [1, 2], "b": [3]}`, return `[{"a": 1, "b": 3}, {"a": 2, "b": 3}]`.

The difficulty is that there may be any number of names, so you can't write a loop for each. If you had the grid for all the names but one, how would you finish it? `{**setting, name: value}` makes a copy of a dictionary, with one more entry.
"""

# %% exercise="grid_search" work="build"

# %% [markdown] id="random-text"
r"""
### Exercise: a random search

A **random search** draws each value of each setting by chance. Because it is the order of magnitude that matters, draw the *exponent* evenly: for a rate between $10^{-3}$ and $10^{1}$, draw $u$ with `rng.uniform(-3, 1)` and use $10^u$. `np.log10` finds the two ends. Make `rng` from `seed`.
"""

# %% exercise="random_search"

# %% [markdown] id="choose-text"
r"""
### Exercise: choose the winner

Given the results of a search, return the run to keep. Think about which cost should decide. And take care with runs that diverged: `nan` is not less than, greater than or equal to anything, even itself, so find them with `np.isnan`.
"""

# %% exercise="choose_best" work="decide"

# %% [markdown] id="compare-text"
r"""
Now we give both searches the same budget, nine runs, and the same two hyperparameters. One is the learning rate. The other, `l2`, is a penalty on large weights, which you will write in lesson 10. For now it is a knob that may or may not matter.
"""

# %% id="compare"
def try_all(settings):
    return sweep(
        X, Y, settings, validation=validation, layer_dims=[2, 16, 16, 1], num_iterations=1000
    )


ranges = {"learning_rate": (0.001, 10), "l2": (1e-7, 1e-3)}
grid = try_all(mine.grid_search({"learning_rate": [0.001, 0.1, 10], "l2": [1e-7, 1e-5, 1e-3]}))
drawn = try_all(mine.random_search(ranges, 9, seed=0))

plots.searches({"The grid": grid, "The random search": drawn})

# %% [markdown] id="luck-text"
r"""
Over this range the penalty matters far less than the rate, so the grid has in effect run three experiments, three times each. The random search has run nine.

One contest proves little. Nine draws can bunch up, luckily or not (try other seeds), and a grid does as well as anything if one of its few rates happens to land well. The case for drawing at random is that it tries a new value of *every* hyperparameter in every run, without your having to know which ones matter. The more there are, the more that counts.

### Exercise: search the architecture

A rate can be any number. An architecture is made of whole numbers and choices, and each needs its own kind of draw.

- The **depth** is a small whole number. Give each the same chance, both ends included.
- The **width** is a whole number too, but as with a rate, it is the order of magnitude that matters.
- The **activation function** is one of a few names, all equally likely.

`rng.integers(low, high)` and `rng.choice(names)` will help. Return each network in the form that `train` takes, such as `{"layer_dims": [2, 9, 9, 1], "activations": ["tanh", "tanh", "sigmoid"]}`.
"""

# %% exercise="random_architectures" points=3 work="build"

# %% [markdown] id="architectures-text"
r"""
Each of 30 architectures now gets a random rate, and one run.
"""

# %% id="architectures"
networks = mine.random_architectures((1, 4), (2, 32), ["relu", "tanh"], 30, seed=1)
rates = mine.random_search({"learning_rate": (0.01, 3)}, 30, seed=2)
settings = [{**network, **rate} for network, rate in zip(networks, rates, strict=True)]

plots.search_results(sweep(X, Y, settings, validation=validation, num_iterations=1500))

# %% [markdown] id="tune-text"
r"""
Read each panel along its top edge. A low dot may have been spoilt by something else, but a high one shows what that value allows. A wide search like this is for finding the right neighbourhood. Then you look closer.

## Your turn

### Exercise: tune a small network

Reach a validation accuracy of **96 %** on the spirals, with at most **100 parameters** and 1,500 iterations. One run can be lucky or unlucky, so the score is the median over three seeds: the middle one. The hidden layers may differ in width.

Edit the setting below, and run the cell as often as you like. Let the curves choose your next move:

| The training cost | Suspect | Try |
|:--|:--|:--|
| creeps down, and has not levelled off | too low a rate | three times the rate |
| jumps up and down | too high a rate | half the rate |
| levels off while it is still high | underfitting | other layers, or another function |
| is low, but the validation score is poor | overfitting | a smaller network |
"""

# %% id="tune"
setting = {"layer_dims": [2, 4, 4, 1], "activations": ["relu", "relu", "sigmoid"],
           "learning_rate": 0.03}

runs = sweep(X, Y, [setting], seeds=3, validation=validation, num_iterations=1500)
print(f"{sum(array.size for array in runs[0].network.parameters.values())} parameters")
print(f"median validation accuracy {np.median(runs.column('validation_accuracy')):.1%}")
plots.costs({f"seed {run['seed']}": run.costs for run in runs}, iterations=1500)

# %% [markdown] id="hand-in-text"
r"""
When you are there, write your setting out in this function. The check trains it in the same way.
"""

# %% exercise="my_spiral_network" points=3 work="decide"

# %% [markdown] id="winner-text"
r"""
## The test set, once

You have now tried many networks, and kept the one that scored best. How far can you trust that score?
"""

# %% [markdown] ask="best_of_fifty" reply="percent" within=1.9
r"""
**Predict.** Fifty networks are equally good: each is right on 90 % of all possible points, and they make their mistakes independently. We score them on 100 validation points. About what does the best of them score?

- [x] 96
- [ ] 90
  That is what each scores on average. But on 100 points some are lucky and some are not, and we pick the luckiest.
- [ ] 100
  Luck doesn't stretch that far: one network in about 40,000 would get all 100 right.

**Why.** A score on 100 points typically strays by 3 from the truth, and the luckiest of fifty strays about twice as far. On new points the winner gets 90 %, like all the rest.
"""

# %% id="best-of-fifty"
rng = np.random.default_rng(0)
scores = rng.binomial(100, 0.9, size=(1000, 50))  # 1,000 contests, each among 50 networks

print(f"a network, on average   {scores.mean():.0f} right")
print(f"the winner, on average  {scores.max(axis=1).mean():.0f} right")

# %% [markdown] id="test-text"
r"""
In choosing hyperparameters we have, in a small way, trained on the validation set. Hence three sets, each with one job:

| Set | Chooses | How often |
|:--|:--|:--|
| training | the parameters | at every iteration |
| validation | the hyperparameters | for every run |
| test | **nothing** | once, at the very end |

Run the next cell when you have finished tuning. It picks the best of your setting's three runs, and shows it points that have played no part so far.
"""

# %% id="test"
runs = sweep(X, Y, [mine.my_spiral_network()], seeds=3, validation=validation, num_iterations=1500)
winner = runs[runs.index(mine.choose_best(runs))].network
test = data.spirals(2000, noise=0.06, seed=2)

print(f"validation accuracy  {winner.accuracy(*validation):.1%}")
print(f"test accuracy        {winner.accuracy(*test):.1%}")

# %% [markdown] id="question-text"
r"""
Don't be surprised if the test score is the higher one. Among only a few networks, on 500 points, the flattery is small, and chance can outweigh it. Either way, the test accuracy is the number to report. If you now go back and tune some more, your test set has become a second validation set.

### In your own words

A team trains 500 networks with different hyperparameters, scores each on the test set, and reports the best score. They say: *"That's fair, since no network was ever trained on the test set."* Will their network do as well on new data? Explain, and say what they should have done.
"""

# %% [markdown] question="written_hyperparameters"
r"""
**Model answer.** Probably not. Each score is the network's true accuracy plus some luck with those particular examples, and the best of 500 is likely to be one whose luck was good. The parameters never saw the test set, but the hyperparameters were fitted to it. They should have chosen among the 500 on a separate validation set, and then scored only the winner on the test set, once.

**Rubric.** 1 point: choosing the best of many selects for luck, so the score is too high. 1 point: choose on validation data, and use the test set once.
"""

# %% [markdown] id="recap"
r"""
## Recap

- Parameters are learnt, and pick one hypothesis. Hyperparameters are set beforehand.
- Depth, width and activation functions define the hypothesis class. The learning rate and the number of iterations steer the search in it. A poor score may be the fault of either.
- A network that underfits misses its training points. One that overfits gets them right, and misses new ones.
- Combinations multiply. Search on a logarithmic scale, and at random if there are many.
- Train on one set, choose on a second, and report on a third.

Bergstra and Bengio, *Random Search for Hyper-Parameter Optimization* (2012), make the case for random search in full.

**Next:** [8 · Capstone](08_capstone.ipynb), where you put it all to work on ten digits.
"""

# %% id="summary"
summary("07_hyperparameters")
