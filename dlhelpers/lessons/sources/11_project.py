# %% [markdown] id="title"
r"""
# 11 · A project, from file to predictions

Training is the short part of a real project. The long part is finding out whether to believe the result. In this lesson you take one table all the way, and then a table of your own. You will

- set a test set aside without letting the answers leak,
- measure a model against baselines, with an error bar,
- choose a model, save it, and use it on new rows,
- see what accuracy hides when one class is rare.

**Time:** about 60 minutes up to the marked break, and 25 after it.
"""

# %% id="setup" setup=true
import numpy as np

from dlhelpers import Predictor, ask, check, data, hint, load_model, plots, train
from dlhelpers.engine import DivergenceError
from dlhelpers.workspace import Mine, bring_in, review, summary

mine = Mine()
bring_in("08_capstone")

# %% id="review"
review("11_project")

# %% [markdown] id="concrete-text"
r"""
## Look at the table

To learn how strong a concrete will be, you mix it, wait for weeks, and crush a sample. A builder would like to know beforehand. Here are 1,030 crushed samples (I-Cheng Yeh; UCI Machine Learning Repository, CC BY 4.0). Each row gives seven ingredients in kg/m³, the age in days, and the strength in megapascals (MPa).

`data.load_csv` reads a table with one example in each row, and turns it into our layout. You name the **target**, the column to predict, and the other columns become the features. This target is a number and not a class, so the task is a **regression**.
"""

# %% id="concrete"
concrete = data.load_csv(data.CONCRETE_TABLE, "strength")
X_all, Y_all = concrete

print("X", X_all.shape, "  Y", Y_all.shape)
for name, row in zip([*concrete.features, concrete.target], [*X_all, *Y_all], strict=True):
    print(f"{name:>17}  from {row.min():5.1f} to {row.max():6.1f}   examples 3 and 4: {row[2:4]}")

# %% [markdown] id="mixes-text"
r"""
## Lock the test set away

The test set is set aside first, before any choice can be shaped by it. But look at examples 3 and 4. They are one mix, crushed at two ages. The 1,030 rows hold only 427 different mixes, and our builder will be asking about a mix that nobody has tried.
"""

# %% [markdown] ask="shared_mixes" reply="percent" within=9
r"""
**Predict.** We hold out a fifth of the rows at random, as we always have. What share of them, in per cent, have their mix in the training set too?

- [x] 73
- [ ] 0
  No row is in both sets. But a mix has several rows, and each goes its own way.
- [ ] 20
  That is the share held out. Each of a row's relatives has four chances in five of being in the training set.
- [ ] 100
  Not quite: some mixes were crushed only once, and have no relatives.

**Why.** The shuffle moves it by a few points either way. Such a test would mostly ask about mixes that the model has met. When training data give away something about the held-out answers that real use will not, it is called **leakage**. The same happens with several visits of one patient, or several photographs of one face.
"""

# %% id="mixes"
mixes_all = np.unique(X_all[:7], axis=1, return_inverse=True)[1].ravel()  # each row's mix, numbered

_, mixes_kept, _, mixes_held = data.split(X_all, mixes_all[None], held_out=0.2)
print(f"held-out rows whose mix is in the training set: {np.isin(mixes_held, mixes_kept).mean():.0%}")

# %% [markdown] id="folds-text"
r"""
### Exercise: keep relatives together

Call the rows that belong together a **group**. We will cut the data into $k$ parts, called **folds**, and never cut through a group. Shuffle the groups, and deal them out like cards, so that no fold has two groups more than another.

For the groups `[7, 7, 2, 9, 2, 40]` and $k = 2$, one right answer is `[1, 1, 0, 0, 0, 1]`. `np.unique` lists an array's different values, and a generator's `permutation` will shuffle an array.
"""

# %% exercise="assign_folds" points=3 work="build"

# %% [markdown] id="lock-text"
r"""
One fold of five becomes the test set. The other rows are dealt into five folds afresh, for the work ahead. An array of `True` and `False`, called a **mask**, picks the columns where it is `True`, and `~` turns it into its opposite.
"""

# %% id="lock"
def five_folds(groups, seed=0):
    return np.array(mine.assign_folds(groups, 5, seed), dtype=int)


locked = five_folds(mixes_all) == 0
X_test, Y_test = X_all[:, locked], Y_all[:, locked]
X, Y, mixes = X_all[:, ~locked], Y_all[:, ~locked], mixes_all[~locked]
folds = five_folds(mixes)

print(f"{locked.sum()} rows locked away; the rest in folds of {np.bincount(folds)}")

# %% [markdown] id="constant-text"
r"""
## A baseline

Suppose that three predictions are out by 1, −1 and 5 MPa. The squares are 1, 1 and 25, their mean is 9, and its root is 3 MPa. That is the **root mean squared error**, or RMSE: a typical miss, in the target's own units, with large misses counting for more. For classes, our error will be the share of wrong answers.

Would an RMSE of 10 be good? Nobody can say without a baseline, and the humblest ignores its input and always gives the same answer.

### Exercise: the best constant

Which single number $c$ makes $\sum (c - y)^2$ smallest? Try a few for the targets 1, 2 and 9, and then prove your guess by setting a derivative to 0. And if the targets are classes, which single answer is wrong least often?
"""

# %% exercise="best_constant" work="derive"

# %% [markdown] id="constant-demo-text"
r"""
A constant is a network whose weights are all 0. We wrap it in a `Predictor`, which keeps a network together with its table's names, and which we can later save. Everything from here on serves for both kinds of target: `table.classes` is empty if the target is a number.
"""

# %% id="constant"
def fit_constant(table, X, Y):
    if table.classes:
        label = int(mine.best_constant(Y, "class"))
        b, output = np.eye(len(table.classes))[:, [label]], "softmax"
    else:
        b, output = np.array([[mine.best_constant(Y, "number")]]), "linear"
    return Predictor({"W1": np.zeros((len(b), len(X))), "b1": b}, table, [output])


def guesses_of(predictor, X):
    """A (1, m) row of labels or of numbers, like Y."""
    if predictor.classes:
        return predictor.probabilities(X).argmax(axis=0, keepdims=True)
    return np.array([predictor.predict(X)])


def error_of(predictor, X, Y):
    """The share of wrong classes, or the RMSE."""
    guesses = guesses_of(predictor, X)
    if predictor.classes:
        return np.mean(guesses != Y)
    return np.sqrt(np.mean((guesses - Y) ** 2))


print(f"the best constant is out by {error_of(fit_constant(concrete, X, Y), X, Y):.1f} MPa")

# %% [markdown] id="standardize-text"
r"""
## One scale for everything

Our pixels all lay between 0 and 1. A table's columns come in whatever units people measured them in: here one is about 6, and another about 1,000. No single learning rate suits them both, and He's scale assumed inputs of about 1.

So we **standardise**. If the training set's cement has a mean of 280 and a standard deviation of 100, then 430 becomes 1.5, and 230 becomes −0.5. Each feature has its own two numbers. They are measured on the *training* set, and then applied unchanged to any other data, even to a single new row.

### Exercise: standardise

A feature that never varies has a standard deviation of 0, or after rounding of nearly 0. If it is below `1e-8`, don't divide by it.
"""

# %% exercise="standardize"

# %% [markdown] ask="target_units" topic="gradient_step"
r"""
**Predict.** A network with a linear output and the squared error trains well on standardised inputs at a rate of 0.003, with the strength in MPa. A colleague gives the strength in pounds per square inch, which makes every target 145 times larger, and changes nothing else. What happens?

- [ ] It learns the same thing, in the new unit.
  The network could represent that. But getting there depends on the size of the steps, and they depend on the errors.
- [ ] It learns too slowly to get there.
  It does have further to go. But $dZ = A - Y$ has grown too, and every step with it.
- [x] Its steps overshoot, and it diverges.

**Why.** The backward pass starts from $A - Y$, so the first gradients are about 145 times larger. They make huge weights, which make the next gradients larger still. A much smaller rate could rescue this run. Standardising the target as well is simpler. It doesn't make a better network, but the unit no longer matters, and the usual rates work on any table.
"""

# %% id="units"
inputs, Y_psi = mine.standardize(X, X), 145 * Y
versions = {
    "raw inputs, MPa": (X, Y),
    "standardised inputs, MPa": (inputs, Y),
    "standardised inputs, psi": (inputs, Y_psi),
    "both standardised": (inputs, mine.standardize(Y_psi, Y_psi)),
}


def error_left(X, Y, rate):
    try:
        model = train(X, Y, [8, 16, 1], ["relu", "linear"], rate, 3000, 32, progress=False)
    except DivergenceError:
        return "failed"
    return f"{np.sqrt(np.mean((model.outputs(X) - Y) ** 2)) / Y.std():.0%}"


print("training RMSE, as a share of the constant's")
rates = (0.003, 0.03, 0.1)
print(f"{'learning rate':25}", *(f"{rate:7}" for rate in rates))
for name, version in versions.items():
    print(f"{name:25}", *(f"{error_left(*version, rate):>7}" for rate in rates))

# %% [markdown] id="fit-table-text"
r"""
Read the last row. With both standardised, no rate fails: 0.003 is merely slow, as it has been all through the course, and the usual ones work. The row in MPa does nearly as well, but only at rates that happen to suit its unit.

Here, then, is our recipe for any table. (`decay=True` lowers the rate steadily to 0, as in lesson 9.) It measures the scales on the examples that it is given and on no others, so nothing leaks from held-out rows. The `Predictor` remembers them: it takes raw rows, and answers in the target's own units. `hidden=[]` gives a linear model, our second baseline. If the rate proves too high for a table, the recipe halves it and starts again.
"""

# %% id="fit-table"
def fit(table, X, Y, hidden, rate):
    scales = {"mean": X.mean(axis=1), "spread": X.std(axis=1)}
    if table.classes:
        targets, units, output = Y, len(table.classes), "softmax"
    else:
        targets, units, output = mine.standardize(Y, Y), 1, "linear"
        scales.update(target_mean=Y.mean(), target_spread=Y.std())

    layer_dims = [len(X), *hidden, units]
    activations = ["relu"] * len(hidden) + [output]
    steps = min(12 * X.shape[1], 8000)  # about 400 epochs, unless the table is large
    try:
        model = train(
            mine.standardize(X, X), targets, layer_dims, activations, rate, steps,
            batch_size=32, decay=True, progress=False,
        )
    except DivergenceError:
        return fit(table, X, Y, hidden, rate / 2)
    return Predictor(model, table, **scales)

# %% [markdown] id="suspect-validation-text"
r"""
## Cross-validation

With some 800 rows, one validation set is small, and its verdict is partly luck. In **cross-validation** every fold takes a turn. Train on the other four, score on this one, and start again from scratch for the next. Five folds give five scores, and each row is held out exactly once.

### Exercise: the score that was too good

The author of this function was delighted with the result. It has **two** bugs. `partial` fixes some of a function's arguments, so a `recipe` needs only a table and its examples.
"""

# %% id="suspect-validation"
from functools import partial


def suspect_validation(X, Y, folds, score):
    scores = []
    for fold in range(folds.max()):
        held = folds == fold
        scores.append(score(X, Y, X[:, held], Y[:, held]))
    return scores


def scorer(table, recipe):
    def score(X_train, Y_train, X_val, Y_val):
        return error_of(recipe(table, X_train, Y_train), X_val, Y_val)

    return score


wide = partial(fit, hidden=[64], rate=0.05)

print("RMSE:", np.round(suspect_validation(X, Y, folds, scorer(concrete, wide)), 1))

# %% exercise="cross_validate" points=3 work="debug"

# %% [markdown] id="error-bar-text"
r"""
The scores differ from fold to fold, and that tells us how far to trust their mean. Five scores of 6, 6, 7, 8 and 8 have a mean of 7 and a standard deviation of 1. A mean is steadier than a single score, because luck partly cancels: by a factor of $\sqrt{5}$, as in lesson 2's sums. So we report $7 \pm 0.45$. With $k$ folds, this **standard error** is

$$\frac{\text{standard deviation of the scores}}{\sqrt{k}}.$$

(`ddof=1` makes `np.std` divide by $k - 1$, as is usual for a small sample.) It is a rough guide, and errs on the small side, since the five models share most of their training rows.
"""

# %% [markdown] ask="leaky_folds"
r"""
**Predict.** We cross-validate one recipe twice: with our folds of whole mixes, and with rows dealt out singly. Which RMSE is lower, and which should the builder be told?

- [ ] Single rows give the lower one, so report that.
  It is lower. But does it measure what the builder will do with the model?
- [x] Single rows give the lower one, but report the other.
- [ ] Whole mixes give the lower one, so report that.
  Keeping mixes whole makes the test harder: no held-out row has a relative to lean on.
- [ ] They agree, since no row is ever in both sets.
  No row is, but its relatives are, and the network can learn a mix's quirks from them.

**Why.** Single rows flatter the model, here by something like a tenth. The recipe is no better; the question has become easier. Split the data as the future will split it: if you will be asked about new mixes, hold out whole mixes.
"""

# %% id="leak"
splits = {"whole mixes": folds, "single rows": five_folds(np.arange(len(mixes)))}

for name, parts in splits.items():
    scores = mine.cross_validate(X, Y, parts, scorer(concrete, wide))
    print(f"{name}: {np.mean(scores):.1f} ± {np.std(scores, ddof=1) / np.sqrt(5):.1f} MPa")

# %% [markdown] id="ladder-text"
r"""
## Choose a model

Now the contest, from the simplest model up. All meet the same folds, and each that trains gets the better of two learning rates. That is 40 trainings, so allow it some seconds.
"""

# %% id="ladder"
def contest(table, X, Y, folds):
    """Return each model's best recipe, and that recipe's errors on the folds."""
    models = {"linear": [], "16 units": [16], "64 units": [64], "32 + 32 units": [32, 32]}
    entries = [("constant", fit_constant)]
    for name, hidden in models.items():
        entries += [(name, partial(fit, hidden=hidden, rate=rate)) for rate in (0.03, 0.1)]

    recipes, errors = {}, {}
    for name, recipe in entries:
        scores = mine.cross_validate(X, Y, folds, scorer(table, recipe))
        if name not in errors or np.mean(scores) < np.mean(errors[name]):
            recipes[name], errors[name] = recipe, scores
    return recipes, errors


recipes, errors = contest(concrete, X, Y, folds)
plots.fold_errors(errors, "RMSE in MPa")

# %% [markdown] id="simplest-text"
r"""
This time a hidden layer pays: it takes about a third off the linear model's error. Concrete hardens quickly at first and then slowly, and no straight line can follow that. Between the networks there is much less to choose, and other folds, or a third learning rate, might rank them differently. Differences inside the error bars are noise.

### Exercise: settle a tie

When the data can't tell two models apart, take the simpler. It is cheaper, easier to explain, and less likely to owe its place to luck. A common rule says that a model *ties* with the best if its mean error is within one standard error of the best mean, using the best model's standard error. Write that rule.
"""

# %% exercise="simplest_good_enough" work="build"

# %% [markdown] id="test-once-text"
r"""
## Test once, and save

The choosing is over. We train the chosen recipe on all five folds together, and only now unlock the test set. Whatever it says is the figure that we report. If we went back and tried again for a better one, it would have become another validation set.
"""

# %% id="test-once"
def choose(errors):
    return list(errors)[int(mine.simplest_good_enough(np.array(list(errors.values()))))]


choice = choose(errors)
predictor = recipes[choice](concrete, X, Y)

print(f"chosen: {choice}.  Test RMSE: {error_of(predictor, X_test, Y_test):.1f} MPa")
plots.predicted_against_true(Y_test, guesses_of(predictor, X_test), "strength in MPa")

# %% [markdown] id="save-text"
r"""
The test set is only about 85 mixes, so it can easily differ from the cross-validation by 1 MPa. Notice too that the worst miss is much larger than the typical one.

Weights alone would be useless tomorrow: they need the same columns, in the same order, on the same scale. `save` puts all of that in one file, beside this notebook. The cell also makes a small table of new mixes, unless there is one already. Its columns are in another order, which does no harm, since they are matched by name.
"""

# %% id="save"
from pathlib import Path

predictor.save("concrete_model.npz")

new_mixes = Path("new_mixes.csv")
if not new_mixes.exists():
    new_mixes.write_text(
        "age,cement,water,slag,fly ash,superplasticizer,coarse aggregate,fine aggregate\n"
        "7,300,180,0,0,0,1000,800\n"
        "28,300,180,0,0,0,1000,800\n"
        "28,400,160,100,0,10,950,750\n"
    )

for strength in load_model("concrete_model.npz").predict_csv(new_mixes):
    print(f"{strength:.0f} MPa")

# %% [markdown] id="command-text"
r"""
Open `new_mixes.csv` from the file list, or in a spreadsheet, to see what a table of new rows looks like. The model no longer needs this notebook. In a terminal (**File > New > Terminal**), in this folder, try

    dlhelpers predict concrete_model.npz new_mixes.csv
"""

# %% [markdown] ask="old_concrete"
r"""
**Predict.** No sample in the table is more than a year old, and none is stronger than 83 MPa. What does the model say of a mix at 10 years, and at 100?

- [x] It follows some straight line, however absurd.
- [ ] It levels off, as real concrete does.
  That takes knowledge of concrete. The model has only the table, which says nothing about those ages.
- [ ] It refuses, since the ages are out of range.
  It would be kind. But to a network any number is an input, and it has no way to say that it doesn't know.

**Why.** A ReLU network is made of straight pieces, and the last piece goes on for ever. Our error bar was measured on rows like the table's, and says nothing about any others. Whoever gets your model should get the ranges of its columns too.
"""

# %% id="old-concrete"
sample = X[:, :1].copy()

for years in (1, 10, 100):
    sample[concrete.features.index("age")] = 365 * years
    print(f"years: {years:3}   strength: {predictor.predict(sample)[0]:6.0f} MPa")

# %% [markdown] id="rare-text"
r"""
## A good place for a break

When you come back, choose **Run > Run All Cells**, and carry on from here.

## When one class is rare

Here are 30 measurements of cells from breast tumours, each found to be benign or malignant (W. Wolberg, O. Mangasarian and W. N. Street; UCI Machine Learning Repository, CC BY 4.0). The thing that you are looking for is often rare, so to imitate that we keep only every tenth malignant one.
"""

# %% [markdown] ask="rare_constant" topic="baseline" reply="percent" within=1
r"""
**Predict.** That leaves 357 benign tumours and 22 malignant ones. What accuracy does the best constant get, in per cent?

- [x] 94.2
- [ ] 50
  That is what tossing a coin gets. A constant can do better, by choosing its side.
- [ ] 5.8
  That is its share of mistakes, or the accuracy of the worse constant.

**Why.** Always saying "benign" is right 357 times in 379, which is 94 %. It sounds like a fine model, and it misses every cancer.
"""

# %% id="rare"
tumours = data.load_csv(data.TUMOUR_TABLE, "diagnosis")
cells, diagnoses = tumours  # 0 is benign, and 1 malignant

kept = np.r_[np.flatnonzero(diagnoses == 0), np.flatnonzero(diagnoses == 1)[::10]]
cells, diagnoses = cells[:, kept], diagnoses[:, kept]

print(f"accuracy {1 - error_of(fit_constant(tumours, cells, diagnoses), cells, diagnoses):.1%}")

# %% [markdown] id="recalls-text"
r"""
### Exercise: recall

Ask instead, of each class: what share of its examples does the model find? That is the class's **recall**. If 20 tumours are malignant and 15 of them are called so, the recall for that class is 0.75, however many benign ones there are. Everything that you need is in lesson 8's confusion matrix.
"""

# %% exercise="class_recalls" points=1

# %% [markdown] ask="lower_threshold" topic="recall"
r"""
**Predict.** A model calls a tumour malignant when it gives that a probability above 0.5. We lower this **threshold** to 0.02, and train nothing again. What can happen to the two recalls?

- [ ] Both rise.
  More tumours are called malignant. Can that ever help a benign one to be called benign?
- [ ] Neither moves, since the weights are the same.
  The probabilities are the same. The decisions made from them are not.
- [x] Malignant's rises, and benign's falls.
- [ ] Benign's rises, and malignant's falls.
  That is what a higher threshold does. A lower one needs less evidence to say "malignant".

**Why.** More tumours are called malignant, rightly and wrongly: fewer cancers are missed, and there are more false alarms. The right threshold depends on what each mistake costs, which no table can tell you. Choose it on validation data, like any hyperparameter.
"""

# %% id="thresholds"
cell_folds = five_folds(np.arange(len(kept)))
risk = np.zeros(diagnoses.shape)  # each from a linear model that has not seen that tumour
for fold in range(5):
    held = cell_folds == fold
    linear = fit(tumours, cells[:, ~held], diagnoses[:, ~held], hidden=[], rate=0.1)
    risk[0, held] = linear.probabilities(cells[:, held])[1]

for threshold in (0.5, 0.1, 0.02):
    counts = mine.confusion_matrix(diagnoses, (risk > threshold).astype(int), 2)
    benign, malignant = mine.class_recalls(counts)
    print(
        f"threshold {threshold:4}: accuracy {np.trace(counts) / counts.sum():.1%}, "
        f"recall {benign:.0%} of benign and {malignant:.0%} of malignant"
    )

# %% [markdown] id="own-text"
r"""
With only 22 malignant tumours, each is worth over 4 points of recall. It is the number of *rare* examples that sets how much you know.

## A table of your own

Save your table as CSV, with the columns' names in its first row, and drag it into the file list on the left. Then change the first line of the next cell, to something like

    table = data.load_csv("houses.csv", "price", drop=["address"])

A target of text counts as classes, and one of numbers as a quantity. Features of text become one-hot rows. Before you run it, go through these questions.

| Ask yourself | If so |
|:--|:--|
| Is a column a name or an id? | Leave it out, with `drop=[...]`. |
| Is a column known only *after* the target is? | Drop it too: it leaks the answer. |
| Do some numbers stand for categories? | Name those columns in `categorical=[...]`. |
| Are values missing? | `skip_incomplete=True` leaves those rows out. |
| Do rows belong together, as the houses of one street do? | Name the column that says so: `group="street"`. Each group then stays in one fold. |

Until then, here are 178 wines from three kinds of vine, with 13 chemical measurements each (S. Aeberhard and M. Forina; UCI Machine Learning Repository, CC BY 4.0).
"""

# %% id="own-table"
table = data.load_csv(data.EXAMPLE_TABLE, "cultivar")

groups = table.groups  # without group=, every row is a group of its own
own_locked = five_folds(groups) == 0
own_X, own_Y = (part[:, ~own_locked] for part in table)
measure = "share of wrong answers" if table.classes else f"RMSE of {table.target}"

print(f"{len(groups)} rows, {len(table.features)} features; target:", table.classes or "a number")
own_recipes, own_errors = contest(table, own_X, own_Y, five_folds(groups[~own_locked]))
plots.fold_errors(own_errors, measure)

# %% [markdown] id="own-test-text"
r"""
On the wines, the linear model is about as good as any network. That is common with small tables, and well worth knowing. If nothing beats the constant, these recipes have found nothing in your columns. If an error is close to 0, look for a leak before you celebrate. (The wines really are that easy.)

To try other models, edit `contest` (under *Choose a model*), run its cell, and then run the cell above again. When you have finished choosing, run the next cell, once. It saves the model as `project_model.npz`, in place of any earlier one.
"""

# %% id="own-test"
own_choice = choose(own_errors)
own_predictor = own_recipes[own_choice](table, own_X, own_Y)
own_predictor.save("project_model.npz")

own_X_test, own_Y_test = (part[:, own_locked] for part in table)
own_guesses = guesses_of(own_predictor, own_X_test)
print(f"chosen: {own_choice}.  Test {measure}: {error_of(own_predictor, own_X_test, own_Y_test):,.3f}")

if table.classes:
    counts = mine.confusion_matrix(own_Y_test, own_guesses, len(table.classes))
    picture = plots.confusion(counts, table.classes)
else:
    picture = plots.predicted_against_true(own_Y_test, own_guesses, table.target)
picture

# %% [markdown] id="own-predict-text"
r"""
New rows need the same column names, and no target. A missing column, or a category that the table never had, is reported by name.
"""

# %% id="own-predict"
from pathlib import Path

new_rows = Path("new_rows.csv")

if new_rows.exists():
    print(load_model("project_model.npz").predict_csv(new_rows))
else:
    print(f"Put your new rows in {new_rows}, beside this notebook, and run this cell again.")

# %% [markdown] id="question-text"
r"""
### In your own words

A colleague has 5,000 visits to a clinic, made by 600 patients. At 3 % of the visits, the patient turned out to have a certain disease. They split the visits at random, train a network, and report: *"It is 97 % accurate on the test set, so we can use it on new patients."* Give two separate reasons to doubt that, and say for each what you would do instead.
"""

# %% [markdown] question="written_project"
r"""
**Model answer.** Always answering "healthy" is 97 % accurate too, so the network may never find the disease at all. I would set it beside that constant and a linear model, and report its recall for the disease, with the number of false alarms. Second, a random split puts visits of one patient on both sides, so the network can score by recognising patients, which won't help with new ones. I would keep each patient's visits together, in the test set and in the folds of a cross-validation.

**Rubric.** 1 point: says that a constant also gets 97 %, and asks for recall or the confusion matrix. 1 point: says that one patient's visits leak between the sets, and splits by patient.
"""

# %% [markdown] id="recap"
r"""
## Recap

1. Look at the table, and ask which rows belong together.
2. Lock a test set away, in whole groups.
3. Start with baselines: a constant, and a linear model.
4. Standardise the inputs, and a numeric target, with the training rows' statistics.
5. Cross-validate, read the error bar, and in a tie take the simpler model.
6. If a class is rare, report its recall.
7. Test once. Save the scales and names with the weights, and trust the model only on rows like the table's.

**Next:** [lesson 12](12_pytorch.ipynb), where a library writes the backward pass for you, and you check it against your own.
"""

# %% id="summary"
summary("11_project")
