"""What lesson 12 says about PyTorch, tried on PyTorch; and the lesson without it."""

import re
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from dlhelpers import reference
from dlhelpers.lessons import exercises_of
from dlhelpers.lessons.building import add_missing_lessons

from helpers.demonstrations import cell_text, run_demonstrations

pytestmark = pytest.mark.slow

LESSON = "12_pytorch"


@pytest.fixture
def torch():
    torch = pytest.importorskip("torch")
    dtype, threads = torch.get_default_dtype(), torch.get_num_threads()
    yield torch
    torch.set_default_dtype(dtype)
    torch.set_num_threads(threads)


@pytest.mark.parametrize("seed", [0, 1201, 1202, 1203])
def test_outputs_gradients_and_training_are_the_same(torch, capsys, seed):
    cells = ("import-torch", "model", "same-outputs", "same-gradients", "your-loop", "torch-loop")
    shown = run_demonstrations(LESSON, *cells, changing={"default_rng(0)": f"default_rng({seed})"})
    printed = capsys.readouterr().out
    differences = [float(x) for x in re.findall(r"largest difference (\S+)", printed)]
    assert len(differences) == 7
    assert max(differences) < 1e-14
    without_momentum, ours, theirs = re.findall(r"last cost (\S+)", printed)
    assert float(ours) < float(without_momentum) / 2
    assert ours == theirs

    state = {name: tensor.numpy() for name, tensor in shown["model"].state_dict().items()}
    logits = shown["model"](shown["inputs"]).detach().numpy()
    np.testing.assert_allclose(reference.repaired_port(shown["X"], state), logits, atol=1e-12)
    for name, array in reference.from_torch_layout(state).items():
        np.testing.assert_allclose(array, shown["trained"][name], atol=1e-9)


def test_the_predictions_have_pytorchs_answers(torch):
    shown = run_demonstrations(LESSON, "import-torch", "one-layer", "twice")
    assert (shown["layer"].weight.shape, shown["layer"].bias.shape) == ((3, 5), (3,))
    assert shown["w"].grad == 12


def test_the_table_is_what_the_optimiser_does(torch):
    text = cell_text(LESSON, "optimiser").replace("−", "-")
    rows = re.findall(r"^\| \d \| (\S+) \| (\S+) \| (\S+) \|$", text, re.MULTILINE)
    assert len(rows) == 4
    w = torch.ones(1)
    optimiser = torch.optim.SGD([w], lr=0.1, momentum=0.9)
    for gradient, velocity, after in np.array(rows, float):
        w.grad = torch.full((1,), gradient)
        optimiser.step()
        assert optimiser.state[w]["momentum_buffer"].item() == pytest.approx(velocity, abs=1e-6)
        assert w.item() == pytest.approx(after, abs=1e-6)


def test_the_last_program_reads_about_97_percent(torch):
    accuracies = []
    for seed in range(1211, 1216):
        reseeded = {"manual_seed(0)": f"manual_seed({seed})"}
        shown = run_demonstrations(LESSON, "import-torch", "model", "tomorrow", changing=reseeded)
        accuracies.append(shown["right"].double().mean().item())
    assert np.mean(accuracies) == pytest.approx(0.97, abs=0.01)
    assert min(accuracies) > 0.94


def test_without_pytorch_the_lesson_runs_and_says_once_how_to_get_it(tmp_path):
    add_missing_lessons(tmp_path, "solved")
    notebook = nbformat.read(tmp_path / f"{LESSON}.ipynb", 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("import sys; sys.modules['torch'] = None"))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}
    streams = [o for group in outputs.values() for o in group if o.output_type == "stream"]
    assert {stream.name for stream in streams} == {"stdout"}
    assert "".join(stream.text for stream in streams).count("%pip install torch") == 1
    assert outputs["torch-loop"] == []
    for name in exercises_of(LESSON):
        assert outputs[f"check_{name}"][0].data["text/plain"].startswith(f"✓ {name}")


def test_the_set_up_cell_does_not_import_pytorch(tmp_path):
    code = f"{cell_text(LESSON, 'setup')}\nimport sys\nassert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True, capture_output=True)
