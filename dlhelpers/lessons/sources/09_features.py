# %% [markdown] id="title"
r"""
# 9 · Features that nobody programmed

In lesson 6 you built deep networks by hand, each layer working on the results of the last. The great claim of deep learning is that training does this *by itself*: given only inputs and answers, it invents the steps between. Today we test that on real handwriting. By the end you will be able to

- hold a fair contest between a deep network and a shallow one,
- look inside a network, and find out what each layer has learnt,
- tell a task on which depth is likely to pay from one on which it isn't,
- design a small network to suit its task.

**Time:** about 70 minutes, with a place for a break after 45.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import ask, check, data, hint, plots, sweep, train
from dlhelpers.workspace import Mine, bring_in, review, summary

mine = Mine()
bring_in("01_notation", "08_capstone")

# %% id="review"
review("09_features")

# %% [markdown] id="task-text"
r"""
## Adding handwritten digits

Put two of lesson 8's digits side by side, and ask for the last digit of their sum. A 7 and a 5 make 12, so their label is 2. There are 128 pixels, and ten classes.

The network gets the pixels and that label, and nothing else. It is never told that there are two images, or what either shows. We keep the true digits for ourselves, to examine it with later.
"""

# %% id="task"
X, digits, sums = data.digit_sums(20_000)  # (128, m), (2, m) and (1, m)

# For validation: fresh pairs of the same images.
X_val, _, sums_val = data.digit_sums(3000, seed=2)
# For the test: pairs of images that training never sees.
X_test, digits_test, sums_test = data.digit_sums(3000, held_out=True, seed=1)

plots.digit_pairs(X, digits, sums)

# %% [markdown] id="contest-text"
r"""
## A fair contest

It is easy to stage a win for depth by accident. Three rules prevent that.

1. **Equal budgets.** Both networks get the same number of parameters, and of steps.
2. **Equal care.** Both try the same learning rates, and each keeps the one that does best on the validation data.
3. **Several seeds.** We then train each again from fresh random starts, and report every result, on test data that played no part in the choice.

### Exercise: equal budgets

For rule 1, we need the widest network of a given depth that fits a budget. With 2 inputs, 2 hidden layers, 1 output and a budget of 30, that is `[2, 3, 3, 1]`, which has 25 parameters; a width of 4 would take 37. Your `count_parameters` from lesson 1 is at hand.
"""

# %% exercise="widest_network" work="build"

# %% [markdown] id="contest-code-text"
r"""
Here are rules 2 and 3. `sweep` runs lesson 8's mini-batch descent, with one addition: `decay=True` lowers the rate steadily to 0, so that the noise of the batches dies down at the end.
"""

# %% id="contest"
def recipe(dims, steps):
    return {
        "layer_dims": dims,
        "activations": ["relu"] * (len(dims) - 2) + ["softmax"],
        "num_iterations": steps, "batch_size": 32, "decay": True,
    }


def compete(dims, steps, rates, training, validation, test):
    """Choose a rate on the validation data, and then test three fresh networks."""
    shared, tried = recipe(dims, steps), {"learning_rate": rates}
    best = sweep(*training, tried, validation=validation, **shared).best_setting()
    runs = sweep(*training, [best], seeds=[1, 2, 3], **shared)
    networks = [run.network for run in runs]
    scores = ", ".join(f"{network.accuracy(*test):.1%}" for network in networks)
    print(f"{dims}, {mine.count_parameters(dims):,} parameters")
    print(f"    at its best rate, {best['learning_rate']}, gets {scores}")
    return networks


rates = [0.3, 0.6, 1.2]
sets = (X, sums), (X_val, sums_val), (X_test, sums_test)

# %% [markdown] ask="linear_adder" topic="baseline" reply="percent" within=5
r"""
**Predict.** First, the baseline. With no hidden layer, a network reads about 97 % of single digits. What percentage of the sums will it get right?

- [x] 10
- [ ] 94
  That is $0.97^2$, the chance of reading both digits. But reading them is only half of the task, and this model has no second stage in which to add.
- [ ] 50
  It can read either digit, so half marks sound fair. But one digit alone says nothing at all about the label.

**Why.** It does no better than guessing, and no other learning rate would help. A class's score is a sum: some evidence from the left image, plus some from the right. But a 7 on the left is evidence for nothing, since with the right partner it gives any label. It is lesson 6's XOR again, with ten values in place of two.
"""

# %% id="linear"
linear = compete([128, 10], 12_000, rates, *sets)

# %% [markdown] ask="sums_contest"
r"""
**Predict.** Now one hidden layer meets three, each with a budget of 11,500 parameters. (The next cell trains 12 networks, so give it half a minute.) How will they compare?

- [ ] Neither gets even half of the sums right.
  The label says nothing about either digit alone, so learning does start slowly. But hidden units can respond to combinations, and that is enough to get going.
- [ ] They tie, since they have as many parameters.
  The count says how much can be stored. How the parameters are arranged decides what is cheap to compute.
- [x] The deep one makes about half as many mistakes.
- [ ] Only the deep one learns it, since the task has two stages.
  One hidden layer can come close to any function, and this one gets most of the way. The question is how well it does *for its size*.

**Why.** One hidden layer gets about 89 %, and three about 95 %. Every deep run beats every shallow one, which a single seed could not have told you. That is near the limit: if each digit is read 97 or 98 times in 100, both are read about 95 times.
"""

# %% id="sums-contest"
shallow = compete(mine.widest_network(128, 1, 10, 11_500), 12_000, rates, *sets)
deep = compete(mine.widest_network(128, 3, 10, 11_500), 12_000, rates, *sets)

accuracies = {
    name: [network.accuracy(X_test, sums_test) for network in networks]
    for name, networks in (("linear", linear), ("shallow", shallow), ("deep", deep))
}
plots.contest(accuracies)

# %% [markdown] id="probe-text"
r"""
## Inside the network

A score doesn't tell us *how* a network does its job. To see what a layer knows, we attach a **probe**: the simplest possible classifier, a single linear map, fitted to that layer's activations. If so weak a reader can name the left digit, the layer must have laid it out in plain view.

### Exercise: a linear probe

A probe needs no gradient descent. Given `inputs`, of shape `(units, m)`, and `wanted`, of shape `(classes, m)`, least squares finds the `W` that brings `W @ inputs` closest to `wanted`:

`W = np.linalg.lstsq(inputs.T, wanted.T)[0].T`

Let `wanted` be the one-hot labels, for the classes from 0 to `Y_train.max()`. That line has no biases. But the weight on an input that is always 1 *is* a bias, so put a row of ones under the activations; `np.vstack([top, bottom])` stacks two arrays. Then apply `W` to the test columns, and take the largest score in each as the probe's answer.
"""

# %% exercise="probe_accuracy"

# %% [markdown] id="probes-predict"
r"""
Even a random layer mixes its inputs in ways that can help a probe. So we also probe the same network **untrained**, as a control. (`network.layers(X)` returns the list $A^{[0]}, A^{[1]}, \dots, A^{[L]}$.)
"""

# %% [markdown] ask="probing_the_sum"
r"""
**Predict.** We probe the deep network's input and each of its hidden layers, once for the left digit and once for the label. What will we find in layer 1?

- [ ] Neither can be read yet.
  It is true that nobody asked for the digit. But the network can't add what it hasn't read.
- [x] The digit can be read, but hardly the label.
- [ ] The label can be read, but hardly the digit.
  Only the label was taught, so that is tempting. But if a linear map could read it from layer 1, the other two layers would have nothing to do.
- [ ] Both can be read about equally well.
  They can, but only by layer 3. One of the two has to be worked out from the other.

**Why.** The digit reads at 97 or 98 % in layer 1, and the label at about a quarter. The label then appears in layers 2 and 3. The network reads first, and adds later. In the control the digit only fades, and the label never comes.
"""

# %% id="sum-probes"
def probe_layers(network, X, labels, X_new, labels_new):
    """A probe's accuracy on the input, and on each hidden layer."""
    layers = zip(network.layers(X)[:-1], network.layers(X_new)[:-1], strict=True)
    return [mine.probe_accuracy(A, labels, B, labels_new) for A, B in layers]


trained = deep[0]  # the network with seed 1
untrained = train(X, sums, seed=1, **recipe(trained.layer_dims, steps=0))

X_fit, left_fit, sums_fit = X[:, :5000], digits[:1, :5000], sums[:, :5000]
left_test = digits_test[:1]

found = {"left digit": {}, "label": {}}
for name, net in (("trained", trained), ("untrained", untrained)):
    found["left digit"][name] = probe_layers(net, X_fit, left_fit, X_test, left_test)
    found["label"][name] = probe_layers(net, X_fit, sums_fit, X_test, sums_test)

plots.probes(found, classes=10)

# %% [markdown] id="table-text"
r"""
### Exercise: what does one unit respond to?

A probe speaks for a whole layer. We can also question a single unit. There are only 100 pairs of digits, so we can make a table, like a child's addition table, of how active the unit is for each. If the examples with a 3 on the left and a 5 on the right give it the activations 0, 1 and 5, then `table[3, 5]` is their mean, 2.
"""

# %% exercise="response_table" work="build"

# %% [markdown] ask="output_table"
r"""
**Predict.** In these tables the left digit picks the row, and the right digit the column. The output unit for the label 9 should be active when the sum is 9. What will its table look like?

- [ ] One dark row.
  That is a unit that responds to one left digit, whatever is on the right.
- [ ] One dark row and one dark column.
  That is a unit that responds to a 9 on either side. But 4 and 5 must wake this one, and 9 and 9 must not.
- [ ] One dark square.
  That is a unit for one pair, but ten pairs add up to 9.
- [x] One dark diagonal.

**Why.** The pairs are (0, 9), (1, 8) and so on to (9, 0): one in every row and one in every column. It is the last square of the figure below. The other labels' diagonals wrap round the edge, because 5 and 15 have the same last digit.
"""

# %% id="unit-tables"
def tables(A):
    return [mine.response_table(a.reshape(1, -1), digits_test) for a in A]


A = trained.layers(X_test)
plots.unit_tables({f"layer {l}": tables(A[l]) for l in (1, 2, 3)}, outputs=tables(A[4]))

# %% [markdown] id="tables-reading"
r"""
Read that figure from the top.

**Layer 1 has stripes.** A dark row is a unit that responds to a certain left digit, in anybody's handwriting, and ignores the right one. A dark column does the reverse. Training has found out that the 128 pixels are two images, and has built digit detectors for each.

**In layers 2 and 3 the stripes break up into dots.** These units combine a fact about the left digit with a fact about the right, and so pick out sets of pairs, which the output layer collects into its answers. You may see a regular grid, such as "even on the left and odd on the right". Nobody mentioned odd and even, but they do settle whether the sum is odd.

These are **features**: useful facts about the input, each layer's made from those of the layer before. Before we give training the credit, we need the control again. And what does the shallow network do, with only one layer for both jobs?
"""

# %% id="control-tables"
one_layer = shallow[0]

plots.unit_tables({
    "untrained, layer 1": tables(untrained.layers(X_test)[1]),
    "shallow, layer 1": tables(one_layer.layers(X_test)[1]),
})

# %% [markdown] id="weights-text"
r"""
Random units have stripes too, but smeared over many digits and both images. The clean ones are the work of training. The shallow network has dots from the start.

A unit of layer 1 has one weight for each pixel, so we can also draw it as a pair of images, and see where it looks. Don't expect portraits of digits: a unit needs only the few strokes that tell its digits from the rest. Look at *which half* has the colour.
"""

# %% id="first-weights"
plots.first_weights({
    "deep": trained.parameters["W1"],
    "shallow": one_layer.parameters["W1"],
    "untrained": untrained.parameters["W1"],
})

# %% [markdown] id="why-text"
r"""
Here is a reason for depth's win. A deep network's first-layer unit looks at one image, and "a 7 on the left", once learnt, serves all ten sums that need it. The shallow network can't work that way. After its one hidden layer comes only a weighted sum, and we saw how well that adds. So its units must look at both images at once, and it has to learn what a 7 looks like over again, for different partners.

Be careful about what we have *not* shown.

- A probe reads a digit from the **raw pixels** about 94 times in 100. So finding the digit in layer 1 proves little by itself. The findings are that training sharpens it where random layers blur it, and that the sum appears later.
- A probe shows that a fact can be read from a layer, and not that the next layer uses it.
- We compared one budget, on one task. A larger shallow network narrows the gap: with 500 units, which is six times the parameters, it gets 92 or 93 %.

## A good place for a break

When you come back, choose **Run > Run All Cells**, and carry on from here.

## The same story in speech

Speech is the classic example of such stages. Air pressure makes *phonemes* (the sounds of a language), phonemes make words, and words make sentences. Here is a **synthetic** language, in which, unlike the digits, even the first stage is hidden from a probe of the input. Its four phonemes, numbered 0 to 3, are noisy tones that start at a random point of their wave. A word is two phonemes. Add their numbers and take the remainder on dividing by 4, and you have its meaning: 2 and 3 make word 1.
"""

# %% id="speech"
sound, phonemes, words = data.speech(8000, seed=0)
new_sound, new_phonemes, new_words = data.speech(2000, seed=1)

shown = [np.argmax(words == word) for word in (1, 2, 3)]  # one of each
plots.sounds(sound[:, shown], phonemes[:, shown], words[:, shown])

# %% id="listen"
plots.listen(phonemes[:, shown])  # the same words, clean and slowed for the ear

# %% id="probes"
first, new_first = phonemes[:1], new_phonemes[:1]

found = {"phoneme": {}, "word": {}}
for name, steps in (("trained", 10_000), ("untrained", 0)):
    net = train(sound, words, **recipe([32, 32, 32, 32, 4], steps))
    found["phoneme"][name] = probe_layers(net, sound, first, new_sound, new_first)
    found["word"][name] = probe_layers(net, sound, words, new_sound, new_words)

plots.probes(found, classes=4)

# %% [markdown] id="digits-text"
r"""
In the raw sound, a probe finds nothing. One layer later the phoneme is plain to read, and the word follows in layer 3. The network was taught only words, yet training has laid the phonemes out in plain view.

## One more contest
"""

# %% [markdown] ask="single_digit_contest"
r"""
**Predict.** Back to the handwriting, with the same three rules, but now the task is to name a single digit. One hidden layer meets three. What happens?

- [x] The shallow network does at least as well.
- [ ] The deep network again makes half as many mistakes.
  That gain came from a second stage, the adding. What would the second stage be here?
- [ ] The deep network gains even more, since the task is easier.
  An easier task leaves less to gain. A model with no hidden layer is already close to the best.

**Why.** One hidden layer gets about 97 %, much as a linear model does, and three usually do a little worse. Now and then a deep run does far worse, at a rate that suited the one seed it was tuned on. These tiny, centred images are nearly sorted by weighted sums of their pixels, so there is little left to compose. Depth is a bet that the task has stages, and the bet can lose.
"""

# %% id="digits"
X_rest, labels_rest, *test = data.split(*data.load_digits(), held_out=0.2)
single = data.split(X_rest, labels_rest, held_out=0.25)
training, validation = single[:2], single[2:]

wide_range = [0.015, 0.05, 0.15, 0.5, 1.5]
for hidden_layers in (1, 3):
    dims = mine.widest_network(64, hidden_layers, 10, 2400)
    compete(dims, 2000, wide_range, training, validation, test)

# %% [markdown] id="adder-text"
r"""
## Your turn

### Exercise: design a small adder

The contest's networks had a budget of 11,500 parameters. Get **87 %** of the sums right with at most **5,000**, in at most five hidden layers. You choose the layers' sizes, which need not be equal, and the learning rate.

The next cell trains just as the check does. Before you change it, think about what you saw inside the network. What has each layer to do, and what does a unit cost there? Aim to pass by a few points, since another computer's rounding can move the score a little.

(You are now *choosing* by the score on the held-out images, so they have become a validation set, and your best score will flatter you slightly.)
"""

# %% id="adder-trial"
dims, rate = [128, 35, 10], 0.1  # change these

print(f"{mine.count_parameters(dims):,} parameters")
adder = train(X, sums, learning_rate=rate, **recipe(dims, 15_000))
print(f"training {adder.accuracy(X, sums):.1%}")
print(f"held out {adder.accuracy(X_test, sums_test):.1%}")

# %% [markdown] id="adder-exercise"
r"""
When you are content, return your design, in the form `{"layer_dims": [128, 35, 10], "learning_rate": 0.1}`.
"""

# %% exercise="my_adder" points=3 work="decide"

# %% [markdown] id="question-text"
r"""
### In your own words

A colleague trains a deep network on photographs of birds, with only the species for a label. A probe of layer 2 then tells "on water" from "on land" 91 times in 100. They write: *"This proves that training taught layer 2 to recognise water."* Why doesn't that number prove it? Name two comparisons that they should make, and say what result would support the claim.
"""

# %% [markdown] question="written_features"
r"""
**Model answer.** The probe does some learning of its own, and water may be easy to read without any help: a lot of blue at the bottom of the picture could be enough. So they should probe the raw pixels, and the same layer of an untrained network. If either gets close to 91, training has added little. The claim is supported if the trained layer does clearly better than both, on photographs that the probe was not fitted to. Single units that respond to water after training, and not before, would be further evidence.

**Rubric.** 1 point: names both comparisons, the raw pixels and an untrained network, because a probe may succeed without any help from training. 1 point: says that the trained layer must do clearly better than those controls, or gives another finding that differs from its control.
"""

# %% [markdown] id="recap"
r"""
## Recap

- A fair contest has equal budgets, equal tuning and several seeds.
- On sums of digits, a linear model gets 10 %, one hidden layer about 89 %, and three layers of the same total size about 95 %.
- Taught only the sums, the deep network learnt to read first and add later. A feature that is learnt once can be used many times.
- A probe shows what can be read from a layer. Always compare it with the input, and with an untrained network.
- Depth can pay when the task has stages. On single digits it did worse.

**Next:** [lesson 10](10_diagnosis.ipynb), where training goes wrong, and you find out why.
"""

# %% id="summary"
summary("09_features")
