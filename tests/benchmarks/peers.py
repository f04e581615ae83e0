"""The same answers as a user of SciPy or mpmath would get them. d = 10, epsilon = 0.1, delta = 0.05.

Run as a program, it prints the sweep over margins that report.py asks of the calculator.
"""

import sys
from math import ceil, e, exp, floor, log, log2, pi, sqrt

from scipy.optimize import brentq, minimize

D, EPSILON, DELTA = 10, 0.1, 0.05


def published(n, gamma=0.1, in_logs=False):
    """Theorem 3.3, as the paper writes it. The tuned form solves for ln m, which takes fewer steps."""
    g2 = gamma * gamma
    fixed = log(4 / DELTA) / n + log(2)

    def gap(m):
        kernel = D / n * log(128 * e * n * n * m**3 / (g2 * D))
        ball = 256 / g2 * log2(gamma * e * m / 8) * log(128 * m / g2)
        return sqrt(8 * (fixed + kernel + ball) / m)

    if in_logs:
        return ceil(exp(brentq(lambda x: log(gap(exp(x)) / EPSILON), log(1e6), log(1e12), xtol=1e-12)))
    return ceil(brentq(lambda m: gap(m) - EPSILON, 1e6, 1e12, xtol=0.01))


def published_in_logs(n):
    return published(n, in_logs=True)


def exact(n, margin=5e-6):
    import mpmath as mp

    mp.mp.dps = 50
    gamma = mp.mpf(margin)
    g2, target = gamma * gamma, mp.mpf(EPSILON) ** 2 / 8
    fixed = mp.log(4 / mp.mpf(DELTA)) / n + mp.ln2
    kernel, first, second = 128 * mp.e * n * n / (g2 * D), gamma * mp.e / 8, 128 / g2
    weight = 256 / g2 / mp.ln2
    low, high = 10**9, 10**21
    while high - low > 1:
        m = (low + high) // 2
        total = fixed + D * mp.log(kernel * m**3) / n + weight * mp.log(first * m) * mp.log(second * m)
        low, high = (low, m) if total <= target * m else (m, high)
    return high


def sharp(n, rho=10):
    """S2, minimised over real c and tau; then the better neighbouring whole c."""

    def gap(c, log_tau, m):
        size = 1 + log(D + 1) + D * (log(2 * e) - log_tau)
        on_net = (rho + 1 / sqrt(2 * pi)) / sqrt(m) + sqrt((log(2 / DELTA) + size) / (2 * n * m))
        return c / (c - 1) * on_net + c * rho * sqrt(2) * exp(log_tau / 2)

    def excess(log_m):
        m = exp(log_m)
        best = minimize(lambda x: log(gap(exp(x[0]), x[1], m)), [4, -25], bounds=[(log(2), 20), (-100, 0)])
        c = exp(best.x[0])
        return log(min(gap(max(2, floor(c)), best.x[1], m), gap(ceil(c), best.x[1], m)) / EPSILON)

    return ceil(exp(brentq(excess, log(1e2), log(1e9), xtol=1e-5)))


if __name__ == "__main__":
    points, in_logs = int(sys.argv[1]), sys.argv[2] == "published_in_logs"
    print("margin,multitask")
    for i in range(points):
        margin = 10 ** (-1 + i / (points - 1))
        sys.stdout.write(f"{margin},{published(10, margin, in_logs)}\n")
