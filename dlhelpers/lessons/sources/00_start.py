# %% [markdown] id="title"
r"""
# Deep neural networks, from nothing but NumPy

In this course you write a deep network yourself, one short function at a time, and then put it to work. This page takes five minutes, and there is nothing to write on it.

**Choose Run > Run All Cells** in the menu above. If you have been here before, then go straight to [your progress](#Your-progress).

(If that says `No module named 'dlhelpers'`, this notebook is open in another Jupyter. Close it, and start the course with `python run.py`.)
"""

# %% id="setup" setup=true
from dlhelpers import progress, widgets

# %% [markdown] id="how-it-works"
r"""
## How the course works

You need Python, a little NumPy and the chain rule, and to have met logistic regression. In lessons 1 to 8 you build the network, and in lessons 9 to 12 you use it. Read each from the top, and run each cell as you reach it, with **Shift + Enter**. You will meet four kinds of task.

- **Predict.** Commit to an answer, and only then see the result. Being surprised is the quickest way to learn, and no prediction is graded.
- **Exercise.** Write a function, and run the `check` below it, which says what is right and what is not. If you are stuck, it offers hints, and after the last hint a solution.
- **In your own words.** Write a few sentences, and compare them with a checklist and a model answer.
- **Warm-up.** A lesson opens with three quick questions on earlier ones. What you got wrong comes back, with new numbers.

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
