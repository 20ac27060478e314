# %% [markdown] id="title"
r"""
# Deep neural networks, from nothing but NumPy

In this course you write a deep network yourself, one short function at a time, and then put it to work. This page takes five minutes, and there is nothing to write on it.

**Choose Run > Run All Cells** in the menu above. That takes you to the foot of the page, so scroll back up to here. If you have been here before, then go straight to [your progress](#Your-progress).

(If that says `No module named 'dlhelpers'`, this notebook is open in another Jupyter. Close it, and start the course with `python run.py`.)
"""

# %% id="setup" setup=true
from dlhelpers import progress, widgets

# %% [markdown] id="pad-text"
r"""
## A network reads your handwriting

A second before the pad appeared, the network behind it knew nothing. Nobody gave it rules for telling a 3 from a 5. It has just worked them out, from 1,797 handwritten examples.

**Draw a digit** with your mouse or your finger, and watch it make up its mind. The dots are its *units*, tiny calculators that are arranged in *layers*. Then try to fool it. Can you turn a 3 into an 8 with one stroke? What does it make of a letter, when digits are all that it knows?
"""

# %% id="pad"
widgets.drawing_pad()

# %% [markdown] id="painter-text"
r"""
## Two networks paint a portrait

A network learns by adjusting numbers, its *parameters*. These two have about the same number to adjust. One keeps them in a single wide layer. The other stacks narrow layers, each working on what the last one found, and that is all that *deep* means.

Each is told where a pixel is, guesses its colour, and is corrected, over and over. **Press paint**, and watch for a face. Then slide to fewer layers (they widen, to keep the number), or try a picture of your own.
"""

# %% id="painter"
widgets.painter()

# %% [markdown] id="promise"
r"""
Depth doesn't always win, and a cleverer way of learning would help the wide network here. [Lesson 6](06_depth_vs_width.ipynb) looks into both. By the end of [lesson 8](08_capstone.ipynb), the network that reads your handwriting will be one that you wrote.
"""

# %% [markdown] id="how-it-works"
r"""
## How the course works

You need Python, a little NumPy and the chain rule, and to have met logistic regression. In lessons 1 to 8 you build the network, and in lessons 9 to 12 you use it. Read each from the top, and run each cell as you reach it, with **Shift + Enter**. You will meet four kinds of task.

- **Predict.** Commit to an answer, and only then see the result. Being surprised is the quickest way to learn, and no prediction is graded.
- **Exercise.** Write a function, and run the `check` below it, which says what is right and what is not. If you are stuck, it offers hints, and after the last hint a solution.
- **In your own words.** Write a few sentences, and compare them with a checklist and a model answer.
- **Warm-up.** From lesson 2 on, a lesson opens with three quick questions on earlier ones. What you got wrong comes back, with new numbers.

An unfinished exercise never holds you up: the course's own version stands in for it, and says so. **Save with Ctrl + S** (⌘ + S on a Mac), because later lessons run on the functions that you wrote in earlier ones.

## Your progress
"""

# %% id="progress"
progress()

# %% [markdown] id="practice-text"
r"""
## Practice

These questions never run out. Each has fresh numbers and a worked solution. They will make sense once you have done [lesson 1](01_notation.ipynb), so go there first.
"""

# %% id="practice"
widgets.practice()

# %% [markdown] id="next"
r"""
**Next:** [1 · The notation of deep networks](01_notation.ipynb), where the parts of a network get their names.
"""
