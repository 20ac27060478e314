"""Leftovers, interrupts, endless loops and debuggers, with threads and without."""

import signal
import sys
import threading
import time

import pytest

from dlhelpers import check, reference
from dlhelpers.checking import guards

from helpers.learner import define, solution


@pytest.fixture(params=["with threads", "with no threads"])
def anywhere(request, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    if request.param == "with no threads":
        monkeypatch.setattr(threading.Thread, "start", refuse)


def relu_with(line, *cells, **variables):
    source = f"def relu(Z):\n    {line}\n    return np.maximum(0, Z), Z"
    return define(*cells, source, **variables)


@pytest.mark.parametrize(
    ("cell", "line"),
    [
        ("", "display(Z.shape)"),
        ("from IPython.display import display", "display(Z)"),
        ("", "breakpoint()"),
        ("", "import pdb; pdb.set_trace()"),
        ("from bdb import set_trace", "set_trace()"),
    ],
)
def test_a_leftover_is_harmless_in_an_answer_and_in_its_helper(cell, line, capsys):
    namespace = relu_with(line, cell, solution("linear_activation_forward"))
    assert check(namespace["relu"])
    result = check(namespace["linear_activation_forward"])
    assert result and "your relu" not in result.message
    assert capsys.readouterr() == ("", "")


def test_a_learners_own_display_is_left_alone():
    namespace = define("def display(Z): return Z.clip(0)", "def relu(Z): return display(Z), Z")
    assert check(namespace["relu"])


@pytest.mark.parametrize(
    "loop", ["while True: pass", "while Z.size: Z = -Z", "any(False for _ in iter(int, 1))"]
)
def test_an_endless_loop_is_stopped(anywhere, monkeypatch, loop):
    monkeypatch.setattr(guards, "SECONDS_PER_CALL", 0.1)
    tracer = sys.gettrace()
    assert check(relu_with(loop)["relu"]).mistake == "endless-loop"
    with pytest.raises(guards.TookTooLong), guards.watchdog():
        relu_with(loop)["relu"](reference.relu(1.0)[0])
    assert sys.gettrace() is tracer


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="Needs a timer signal")
@pytest.mark.parametrize("limit", [0.05, 50], ids=["overdue", "in time"])
def test_an_interrupt_in_a_long_sleep_is_one_sentence_and_print_goes_on(
    anywhere, monkeypatch, limit
):
    monkeypatch.setattr(guards, "SECONDS_PER_CALL", limit)
    line = "signal.setitimer(signal.ITIMER_REAL, 0.4); time.sleep(60)"
    namespace, streams = relu_with(line, signal=signal, time=time), (sys.stdout, sys.stderr)
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            check(namespace["relu"])
    finally:
        signal.signal(signal.SIGALRM, handler)
    assert (sys.stdout, sys.stderr) == streams
    assert caught.value._render_traceback_() == [
        "The check was interrupted, so it has no result.",
        f"It was at line 2 of relu: {line}",
    ]
    time.sleep(0.25)  # an alarm that was left running would go off here


def test_a_debugger_keeps_its_tracer_and_a_copy_is_still_noticed():
    entered = []

    def debugger(frame, event, argument):
        entered.append(frame.f_code.co_filename)

    function = define("def relu(Z): return reference.relu(Z)", reference=reference)["relu"]
    before = sys.gettrace()
    sys.settrace(debugger)
    try:
        result, after = check(function), sys.gettrace()
    finally:
        sys.settrace(before)
    assert after is debugger
    assert function.__code__.co_filename in entered
    assert result.mistake == "uses-reference"
