"""How many units the theory promises are enough, with depth and without."""


def guaranteed_units(n: int, r: int, epsilon: float) -> tuple[float, float]:
    """Evaluate the two bounds for n inputs, smoothness r and error epsilon.

    Returns the shallow network's, and then the deep one's, without constants.
    """
    return epsilon ** (-n / r), (n - 1) * epsilon ** (-2 / r)
