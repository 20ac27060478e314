# %% [markdown] id="title"
r"""
# 10 · Diagnosis

A broken network seldom crashes. It runs to the end, prints a poor number, and leaves you to guess why. This lesson replaces the guessing with a method. By the end of it you will be able to

- read a run's cost curves and the state of its layers,
- name nine common faults, and cure them,
- test a network in a second, before you train it for an hour,
- hold back overfitting, with an L2 penalty and by stopping early.

**Time:** about 50 minutes, a break, and 30 more.
"""

# %% id="setup" setup=true
import numpy as np
from IPython.display import display

from dlhelpers import ask, check, data, hint, plots, train
from dlhelpers.exercises.mystery_runs import mystery, sound_run
from dlhelpers.workspace import Mine, bring_in, review, summary

mine = Mine()
bring_in("02_dimensions", "03_forward", "04_backward", "05_training")

# %% id="review"
review("10_diagnosis")

# %% [markdown] id="sound-text"
r"""
## A sound run

A doctor first learns what health looks like. Our patient is the task of lesson 5, odd against even digits, with 400 training images and four hidden layers of 24 ReLUs. Here is a run with nothing wrong.
"""

# %% id="sound"
sound = sound_run()
history = sound.train()

plots.vital_signs(history)

# %% [markdown] id="charts-text"
r"""
- **The costs** start near 0.693, the cost of a shrug, and fall a long way. The validation cost ends a little higher. A small gap is normal, and so is a passing bump.
- **The signal** is measured before the first step. It is the typical size (the root mean square) of $X$, at layer 0, and then of each layer's $Z$. It stays roughly level, and between 0.1 and 10. (The last layer is a single unit, and strays the most.)
- **Dead units** are counted before training and after it. A unit is **dead** if its ReLU gives 0 for every training example. There are usually a few.

`sound.times(weights=2)` is the same run, with all its starting weights doubled.
"""

# %% [markdown] ask="doubled_weights" topic="signal_size" reply="number"
r"""
**Predict.** The network has five layers of weights, and its biases start at 0. With every weight doubled, how many times larger is the last layer's $Z$ at the start?

- [x] 32
- [ ] 2
  That is true of the first layer. The second has doubled weights *and* a doubled input.
- [ ] 10
  Each layer doubles what it is given, so the factors multiply. They don't add.
- [ ] 16
  That is the last *hidden* layer. The output layer's weights are doubled too.

**Why.** Doubling a ReLU's input doubles its output, so each layer passes the factor on and adds one of its own: $2^5 = 32$. A modest error in the weights' scale is raised to the power of the depth.
"""

# %% id="doubled"
doubled = sound.times(weights=2).train()

for l, (before, after) in enumerate(zip(history.signals, doubled.signals, strict=True)):
    print(f"layer {l}: {after / before:2.0f} times as large")

# %% [markdown] id="dead-text"
r"""
### Exercise: count the dead

Nobody will draw these charts for a network of your own, so build one of the instruments yourself. You have measured costs and signals before; now find the dead units. `L_model_forward(X, parameters)` returns `AL, caches`, and each layer's cache is a pair, `(linear_cache, Z)`.
"""

# %% exercise="dead_shares" work="build"

# %% id="dead-demo"
print(np.round(mine.dead_shares(sound.X, sound.parameters), 2))  # the pale bars above

# %% [markdown] ask="a_dead_layer"
r"""
**Predict.** Every unit of layer 2 is dead. Of layers 1, 2 and 3, whose weights still get a gradient?

- [ ] Layer 1's, since its own units are alive.
  Layer 1's gradient has to come back through layer 2, where every gate is shut.
- [ ] Layer 3's, since the gradient gets there first.
  It does get there. But $dW^{[3]}$ is that gradient times $A^{[2]}$, which is all zeros.
- [ ] Layer 2's, which will bring it back to life.
  A shut ReLU has a slope of 0, so nothing tells its weights which way to move.
- [x] None of those three.

**Why.** Nothing passes a dead layer, forwards or backwards. The later layers see the same thing for every example, so the best that they can do is to answer with the commoner label. More training won't revive it.
"""

# %% [markdown] id="mysteries-text"
r"""
## Six runs that won't learn

Each run below is a real one, with one thing wrong. These are all the diagnoses that you will need today:

| Diagnosis | What it means |
|:--|:--|
| `"rate too low"`, `"rate too high"` | The steps are far too short, or far too long. |
| `"vanishing signal"`, `"exploding signal"` | The weights start too small, or too large. |
| `"dead units"` | Whole layers start shut, by biases that are far below 0. |
| `"unscaled inputs"` | The inputs are nowhere near 1 in size. |
| `"labels out of step"` | The training labels belong to other examples. |
| `"wrong gradient"` | The backward pass has a bug. |
| `"overfitting"` | The network learns the accidents of its examples. |
| `"nothing wrong"` | It happens. |

One fault sets off others, and very different runs can come to the same end. So **look for the earliest thing that is wrong**: the earliest in time, and then the earliest in the network.
"""

# %% id="mysteries"
for letter in "ABCDEF":
    display(plots.vital_signs(mystery(letter).train()))

# %% [markdown] id="name-text"
r"""
### Exercise: name the faults

Return your six diagnoses, in the form `{"A": "...", "B": "...", ...}`. If one is wrong, the check tells you what that fault would have looked like.
"""

# %% exercise="name_faults" points=3 work="decide"

# %% [markdown] id="cure-text"
r"""
### Exercise: cure them

The test of a diagnosis is that its cure works. For each run you may multiply **one** thing by a factor of your choice: the `learning_rate`, the starting `weights`, the starting `biases` or the `inputs`. Bring each to a validation accuracy of 85 % or more.

Where the signal is wrong, the numbers under the charts give you the dose. A rate has to be found by trial, in factors of ten. A factor of 0 is allowed. Try your cures here.
"""

# %% id="try-a-cure"
plots.vital_signs(mystery("A").times(learning_rate=2).train())

# %% [markdown] id="hand-in-text"
r"""
Then hand in all six, in the form `{"A": {"learning_rate": 2}, ...}`.
"""

# %% exercise="my_cures" points=3 work="decide"

# %% [markdown] id="ten-text"
r"""
## Three quick tests

Those faults showed in the charts. Others leave the layers looking well, and then you need an experiment. The most useful one is also the cheapest: train on just ten examples.
"""

# %% [markdown] ask="ten_coin_tosses"
r"""
**Predict.** We give the sound network ten images, labelled by tossing a coin. Where does its training cost end?

- [ ] Near 0.693, as there is no pattern to find.
  There is no pattern that would hold for an eleventh image. But the training cost asks only about these ten.
- [x] Near 0.
- [ ] Near 0.35, as half of the labels are right.
  The network doesn't know about odd and even. To it, one labelling of ten images is much like another.

**Why.** With over 3,000 parameters, it can simply memorise ten answers, whatever they are. So this test says nothing about the labels, and that is its strength: if it fails, the fault is in the machinery, such as the gradient or the rate. Hence a rule for any new network: **first overfit ten examples**.
"""

# %% id="ten"
tosses = np.random.default_rng(0).integers(2, size=(1, 10))

plots.vital_signs(sound.first(10).using(Y=tosses).train())

# %% [markdown] id="bench-text"
r"""
The other two tests are a look at the examples themselves, and lesson 4's gradient check. We check $b^{[1]}$, because its gradient has come back through every layer. Here are all three on one bench, with the run's own labels.
"""

# %% id="bench"
def examine(run):
    ten = run.first(10)

    def cost_of(parameters):
        return mine.compute_cost(mine.L_model_forward(ten.X, parameters)[0], ten.Y)

    AL, caches = mine.L_model_forward(ten.X, run.parameters)
    computed = run.backward(AL, ten.Y, caches)["db1"]
    measured = mine.numerical_gradient(cost_of, run.parameters, "b1")

    print(f"cost after training on ten examples: {ten.train().costs[-1]:.3f}")
    print("db1 by its backward pass:", computed[:4, 0].round(4))
    print("db1 by nudging:          ", measured[:4, 0].round(4))
    return plots.digits(ten.X, [f"y = {y}" for y in ten.Y[0]], "its label, 1 for odd")


examine(sound)

# %% [markdown] id="quiet-text"
r"""
You need all three. A backward pass that forgets ReLU's gate, for one, can still learn ten examples.

## Four quieter runs

All four of these start soundly.
"""

# %% id="quiet"
for letter in "GHIJ":
    display(plots.vital_signs(mystery(letter).train()))

# %% [markdown] id="name-quiet-text"
r"""
### Exercise: name the quiet faults

Read the charts first. Where they leave a doubt, add a cell and try `examine(mystery("G"))`, and so on. The diagnoses come from the same list as before.
"""

# %% exercise="name_quiet_faults" points=3 work="decide"

# %% [markdown] id="quiet-cure-text"
r"""
Once your diagnoses pass, confirm them. To cure these runs you replace a part, and each patient should then pass 85 %.

- `using(backward=mine.L_model_backward)` gives a run your own backward pass.
- `using(Y=np.roll(run.Y, 1))` moves its labels one place to the right, and `-1` one place to the left.
- `using(X=sound.X, Y=sound.Y)` gives it 400 good examples.
"""

# %% id="quiet-cure"
run = mystery("G")
treated = run.using()  # the new part goes between the brackets

plots.vital_signs(treated.train())

# %% [markdown] id="break"
r"""
## A good place for a break

Eight of the nine faults are slips, and go away when you mend them. Overfitting is different: everything works, and the network does just what we asked. More examples are the best cure, but often there are no more. The rest of the lesson is about what to do then.

## A penalty on large weights

Remember the 40 noisy points of lesson 7, and the boundary that swerved to catch single ones. To go from a sure 0 to a sure 1 within so short a distance, a network needs large weights. So let us charge for them.

With weights of 3 and $-4$, the squares add up to 25. We add half of that, times a small **strength** $\lambda$ (lambda), to the cost: at $\lambda = 0.01$, that is 0.125. For a whole network,

$$J_\text{penalised} = J + \frac{\lambda}{2} \sum_\text{all weights} w^2.$$

This is the **L2 penalty**, and code calls its strength `l2`. A large weight must now earn its keep, by helping with many examples. The biases go free: they move a boundary, but don't make it steeper.

### Exercise: the penalty and its gradient

You are given a cost and its gradients. Return both as they are with the penalty. The gradient is yours to derive: how does the sum change when you nudge one weight?
"""

# %% exercise="add_l2" points=3 work="derive"

# %% [markdown] ask="weight_decay" topic="l2_step" reply="number" within=0.001
r"""
**Predict.** A weight is 2, and the examples give it no gradient at all. With $\lambda = 0.5$ and a learning rate of 0.1, what is it after one step?

- [x] 1.9
- [ ] 2
  The examples don't move it, but the penalty has a gradient of its own.
- [ ] 2.1
  The step goes *against* the gradient.
- [ ] 1.8
  The 2 that comes from differentiating the square cancels the half in front.
- [ ] 1
  That is a step of the whole gradient. The learning rate applies to the penalty too.

**Why.** The gradient is $\lambda w = 1$, so the step is $0.1$. Each step takes the same small share off every weight, which is why the penalty is also called **weight decay**. Only the weights that the examples keep pushing for stay large.
"""

# %% [markdown] id="penalised-text"
r"""
Here is lesson 7's overfitted run again, on your own code, with one new line in the step.
"""

# %% id="penalised"
few, many = data.moons(40, noise=0.3, seed=0), data.moons(500, noise=0.3, seed=1)
start = mine.initialize_parameters_he([2, 32, 32, 1])


def safe_cost(AL, Y):  # this network grows so sure that AL rounds to 1, and log(0) is infinite
    return mine.compute_cost(np.clip(AL, 1e-15, 1 - 1e-15), Y)


def step(parameters, l2=0):
    AL, caches = mine.L_model_forward(few[0], parameters)
    cost, grads = safe_cost(AL, few[1]), mine.L_model_backward(AL, few[1], caches)
    cost, grads = mine.add_l2(cost, grads, parameters, l2)
    return mine.update_parameters(parameters, grads, 0.3)


def validation_cost(parameters):  # without the penalty, which is only a means to an end
    return safe_cost(mine.L_model_forward(many[0], parameters)[0], many[1])


curves = {}
for l2 in (0, 0.01):
    parameters, costs = start, []
    for _ in range(3000):
        parameters = step(parameters, l2)
        costs.append(validation_cost(parameters))
    curves[f"l2 = {l2}"] = costs

plots.validation_costs(curves)

# %% [markdown] ask="a_strong_penalty" topic="cost_curves"
r"""
**Predict.** That helped. What will a penalty thirty times as strong do?

- [ ] Lower the validation cost further still.
  The penalty can't tell the pattern from the accidents. It pulls on the weights that draw both.
- [ ] Make training diverge.
  It only shrinks the weights, here by 9 % a step, and small weights are steady ones.
- [x] Leave the network unsure of everything.
- [ ] Nothing more: the accidents are gone already.
  The pull doesn't stop when they are gone. Every weight must still pay its way.

**Why.** At that price no weight is worth having. They all decay, and the network answers about 0.5 everywhere: it underfits. So $\lambda$ is one more hyperparameter, to be searched on a logarithmic scale and chosen on the validation set.
"""

# %% id="strengths"
networks = {
    f"l2 = {l2}": train(*few, [2, 32, 32, 1], learning_rate=0.3, num_iterations=3000, l2=l2)
    for l2 in (0, 0.01, 0.3)
}

plots.fitted_boundaries(networks, *few, many)

# %% [markdown] id="stop-text"
r"""
## Stopping in time

Without a penalty, this run's validation cost fell before it climbed. So there was a good network along the way, and we trained straight past it. **Early stopping** watches the validation cost, and keeps the best parameters that it has seen.

When should it give up? A real curve is bumpy, so not at the first rise. Suppose that the cost starts at 0.9, and the steps bring 0.7, 0.8, 0.6, 0.65, 0.62. With a **patience** of 2, we sit out the 0.8, and stop after the fifth step, since that makes two in a row without a new record. We keep the parameters that scored 0.6.

### Exercise: early stopping

Your function is handed two others, like `step` and `validation_cost` above, so it will work for any network.
"""

# %% exercise="stop_early" points=3 work="build"

# %% id="stopped"
stops = {}
for patience in (1, 10, 100):
    best, steps = mine.stop_early(step, validation_cost, start, patience, 3000)
    stops[patience] = steps, validation_cost(best)

plots.early_stops(curves["l2 = 0"], stops)

# %% [markdown] id="question-text"
r"""
With enough patience, that is about as good as the penalty, for a fraction of the steps. It is one small problem, so don't rank the two cures by it; they are often used together. Both make a choice on the validation set, so the score to report still comes from a test set.

### In your own words

A classmate's cost is stuck at 0.693. After training they count the dead units, and find a whole layer. They say: *"There's the fault. I'll make that layer wider, so that some survive."* Why might that be the wrong conclusion? Name two different faults that could have led here, and say what you would measure to tell them apart.
"""

# %% [markdown] question="written_diagnosis"
r"""
**Model answer.** Units that are dead at the end may be a symptom: a few huge steps can kill a layer of any width. The steps may be huge because the rate is too high, or because the signal is, from unscaled inputs or from weights that start too large. I would measure before the first step. If the layer is dead already, the start is at fault. If the signal is large at layer 0 it is the inputs, and if it grows from layer to layer it is the weights. If all is sound, and the cost leaps only once the steps begin, it is the rate.

**Rubric.** 1 point: says that the dead units may be the effect of another fault, and names two (too high a rate, unscaled inputs, an exploding signal, a bad start). 1 point: gives a measurement from the start of the run that tells those two apart.
"""

# %% [markdown] id="recap"
r"""
## Recap

Look at your examples, overfit ten of them, and only then train on all. When a run fails, go down this table, and stop at the first line that fits.

| What you see | Suspect | Cure |
|:--|:--|:--|
| The signal is far from 1 at layer 0 | unscaled inputs | scale them (lesson 11) |
| It shrinks, or grows, in every hidden layer | the weights' scale | He's scale |
| Whole layers are dead at the start | the biases | start them at 0 |
| The gradient check fails | the backward pass | mend it |
| The cost leaps, from a sound start | too high a rate | lower it |
| The cost creeps, even on ten examples | too low a rate | raise it |
| Ten are learnt, but validation hardly improves | the labels | line them up |
| Validation improves, and then worsens | overfitting | more examples, L2, early stopping |

Our runs had one fault each, and a large one. Real ones may have two, so change one thing at a time, and look again.

**Next:** [lesson 11](11_project.ipynb), where you take a real table from its file to predictions.
"""

# %% id="summary"
summary("10_diagnosis")
