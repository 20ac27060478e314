"""What an instructor might teach again. Lines that mistakes in several modules share are here."""

from dlhelpers.checking.exercise import EXERCISES
from dlhelpers.checking.general_mistakes import general_mistakes

TEACH_LAYER_LOOP = (
    "Layers run from 1 to L, range stops one short, and L is len(parameters) // 2. Print the "
    "layers that a loop visits."
)
TEACH_NUMBERING = (
    "Number the layers of a diagram aloud: the input is layer 0, and L counts those that have "
    "parameters (lesson 1)."
)
TEACH_ROWS_RECEIVE = (
    "A row of W belongs to the unit that receives, so W is (n[l], n[l-1]). Trace one arrow of a "
    "diagram to its entry (lesson 1)."
)
TEACH_ROWS_AND_COLUMNS = (
    "Say what rows and columns stand for before any code. Here an example is a column, unlike in "
    "scikit-learn (lesson 2)."
)
TEACH_BIASES = (
    "Each unit has one bias, which is learnt like a weight. Show that without it a boundary must "
    "pass through the origin (lesson 1)."
)
TEACH_FLAT_ARRAYS = (
    "(n,) is not (n, 1). Subtract one from the other and look at the square, then show keepdims "
    "(lesson 2, Broadcasting)."
)
TEACH_ROW_MEETS_COLUMN = (
    "A row against a column broadcasts to m × m with no error. Print the shape before taking a "
    "mean (lesson 2, A hunt for silent bugs)."
)
TEACH_PRODUCTS = (
    "Work * and @ on one small pair of matrices. Then write the shapes in symbols, and let them "
    "dictate the order and the transposes (lesson 2)."
)
TEACH_SYMMETRY = "Train from equal weights, and show that a layer's units stay identical."
TEACH_SIGMOID = "Sketch the sigmoid, and test a formula at -10, 0 and 10 (lesson 3)."
TEACH_ACTIVATIONS = (
    "Draw each activation with its slope, and mark which layers use which (lesson 3)."
)
TEACH_FORWARD_LOOP = (
    "Step through the forward loop: each layer's A is the next one's input (lesson 3, the stepper)."
)
TEACH_BOTH_LABELS = (
    "Cross-entropy has a term for each label. Work out one example of label 0 by hand (lesson 3, "
    "The cost)."
)
TEACH_LOSS_TO_COST = "Go from a loss for each example to one cost, with the shape at each step."
TEACH_PREDICTIONS_FIRST = "The cost is not symmetric in AL and Y: the logarithm is of predictions."
TEACH_AVERAGING = (
    "The mean over the m columns is taken once: in the cost, and so in dW and db. Double the "
    "data, and show that neither should change (lessons 3 and 4)."
)
TEACH_SIGNS = (
    "Take one weight and a parabola: check each sign by whether the cost is positive, and whether "
    "a step lowers it."
)
TEACH_SIGMOID_SLOPE = (
    "The sigmoid's slope s(1 - s) is in terms of its output, and the cache holds its input "
    "(lesson 4, Back through an activation)."
)
TEACH_CHAIN_RULE = (
    "dZ is the gradient that arrives times the local slope, and the slope depends on Z alone "
    "(lesson 4, Back through an activation)."
)
TEACH_DB_AXIS = (
    "One bias serves all m examples, so db sums along a row of dZ. Show axis=0 and axis=1 on a 2 "
    "× 3 array (lesson 4)."
)
TEACH_TRAINING_LOOP = (
    "Write the training loop on the board: what happens once, what is repeated, and what is "
    "carried from step to step (lesson 5)."
)
TEACH_BUDGET = "Count a design's units, or a run's iterations, on paper before building it."
TEACH_HELD_OUT = (
    "What is fitted on one set is judged on another. Show a training cost falling while the "
    "validation cost rises (lesson 7)."
)
TEACH_CLASSES = (
    "Classes count from 0, and the last is one less than their number. Write out a one-hot array "
    "for four labels (lesson 8)."
)
TEACH_BRACKETS = (
    "Evaluate a one-line expression in parts, and print each: brackets decide what is compared "
    "with what, and whether a method is called at all."
)
TEACH_SHAPE_TUPLES = "np.zeros takes a shape as one tuple. Show it beside np.random.randn."


def teach_again(exercise: str, mistake: str | None) -> str:
    """The advice for a mistake, by its id, or else the exercise's. It is "" if there is neither."""
    if exercise not in EXERCISES:
        return ""
    for rule in (*EXERCISES[exercise].mistakes, *general_mistakes()):
        if mistake and rule.id == mistake and rule.teach:
            return rule.teach
    return EXERCISES[exercise].teach
