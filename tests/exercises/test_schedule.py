from dlhelpers.exercises.drills.schedule import DAY, after_reply, is_due, most_needed
from dlhelpers.record import Standing

NOW = 100 * DAY


def test_wrong_ones_come_first_then_overdue_then_untried_then_fresh():
    standings = {
        "layers": Standing(1, NOW - 60),
        "weight_indices": Standing(1, NOW - 30 * DAY),
        "parameter_count": Standing(0, NOW - 60),
        "forward_by_hand": Standing(0, NOW - DAY),
        "broadcasting": Standing(1, NOW - 2 * DAY),
    }
    assert most_needed([*standings, "shapes", "pieces"], standings, NOW) == [
        *("forward_by_hand", "parameter_count"),
        *("weight_indices", "broadcasting"),
        *("pieces", "shapes"),
        "layers",
    ]


def test_rests_grow_with_spaced_right_replies_and_not_with_cramming():
    standing = after_reply(None, True, NOW)
    assert not is_due(standing, NOW + DAY - 1) and is_due(standing, NOW + DAY)
    assert after_reply(standing, True, NOW + 5).streak == 1
    standing = after_reply(standing, True, NOW + DAY)
    assert not is_due(standing, NOW + 3 * DAY) and is_due(standing, NOW + 4 * DAY)
    assert is_due(after_reply(standing, False, NOW + DAY), NOW + DAY)
