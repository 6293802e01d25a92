"""Each writer's rate for each word, as the mode of its posterior distribution (section 5).

For rates mu and non-Poissonness delta, with zeta = log(1 + delta):
    sigma = mu1 + mu2      flat prior
    tau = mu1 / sigma      symmetric beta prior, argument beta1 + beta2 * sigma
    xi = zeta1 + zeta2     gamma prior, mean beta4, argument beta5
    eta = zeta1 / xi       symmetric beta prior, argument beta3
The mode is that of the density in these four. We search in the logarithms of mu and zeta, which moves no mode.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import betaln, digamma, xlogy

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.findings.word_rates import Constants
from forensic_report.methods.mosteller_wallace.counts import WordCounts
from forensic_report.methods.mosteller_wallace.log_odds import WordModel, negative_binomial_log_probability

# Table 5.2.
PUBLISHED_CONSTANTS = {
    name: Constants(name=name, beta=beta)
    for name, beta in {
        "22": (10, 0, 12, 1.25, 2.0),
        "31": (10, 0, 12, 0.83, 1.2),
        "33": (15, 0, 12, 0.83, 1.2),
        "38": (5, 5, 6, 0.83, 1.2),
        "21": (5, 1, 6, 1.25, 2.0),
        "11": (5, 1, 1.5, 1.25, 2.0),
    }.items()
}

# Takes points shaped (..., word, parameter); gives the log density (..., word) and its gradient.
_Density = Callable[[Array], tuple[Array, Array]]


def fit_poisson(first: WordCounts, second: WordCounts, constants: Constants) -> WordModel:
    uses = np.stack([first.uses.sum(axis=0), second.uses.sum(axis=0)], axis=-1)
    thousands = np.array([first.thousands.sum(), second.thousands.sum()])

    def density(point: Array) -> tuple[Array, Array]:
        rates = np.exp(point)
        prior, gradient = _rate_prior(rates, constants)
        likelihood = (xlogy(uses, rates) - thousands * rates).sum(axis=-1)
        return prior + likelihood, gradient + uses - thousands * rates

    return WordModel(np.exp(_maximise(density, _starting_rates(first, second))).T)


def fit_negative_binomial(first: WordCounts, second: WordCounts, constants: Constants) -> WordModel:
    def density(point: Array) -> tuple[Array, Array]:
        rates, zetas = np.exp(point[..., :2]), np.exp(point[..., 2:])
        rate_prior, rate_gradient = _rate_prior(rates, constants)
        zeta_prior, zeta_gradient = _zeta_prior(zetas, constants)
        value, gradient = rate_prior + zeta_prior, np.concatenate([rate_gradient, zeta_gradient], axis=-1)
        for writer, texts in enumerate((first, second)):
            likelihood, by_rate, by_zeta = _likelihood(texts, rates[..., writer], zetas[..., writer])
            value += likelihood
            gradient[..., writer] += by_rate
            gradient[..., 2 + writer] += by_zeta
        return value, gradient

    rates = _starting_rates(first, second)
    mode = np.exp(_maximise(density, np.hstack([rates, np.full_like(rates, np.log(0.15))])))
    return WordModel(mode[:, :2].T, np.expm1(mode[:, 2:]).T)


def _starting_rates(first: WordCounts, second: WordCounts) -> Array:
    pooled = (first.uses.sum(axis=0) + second.uses.sum(axis=0)) / (first.thousands.sum() + second.thousands.sum())
    return np.log(np.stack([0.7 * texts.overall_rates + 0.3 * pooled for texts in (first, second)], axis=-1))


def _likelihood(texts: WordCounts, rate: Array, zeta: Array) -> tuple[Array, Array, Array]:
    """The negative-binomial log likelihood, and its derivatives by log rate and log zeta."""
    uses, delta = texts.uses.T, np.expm1(zeta)
    kappa, excess = (rate / delta)[..., None], delta[..., None] * texts.thousands
    by_log_kappa = (kappa * (digamma(uses + kappa) - digamma(kappa) - np.log1p(excess))).sum(axis=-1)
    by_log_delta = ((uses - kappa * excess) / (1 + excess)).sum(axis=-1) - by_log_kappa
    value = negative_binomial_log_probability(uses, kappa, excess).sum(axis=-1)
    return value, by_log_kappa, by_log_delta * zeta * (1 + delta) / delta


def _rate_prior(rates: Array, constants: Constants) -> tuple[Array, Array]:
    beta1, beta2 = constants.beta[:2]
    sigma = rates.sum(axis=-1, keepdims=True)
    tau, argument = rates / sigma, beta1 + beta2 * sigma
    log_spread = np.log(tau).sum(axis=-1, keepdims=True)
    value = (argument - 1) * log_spread - betaln(argument, argument)
    by_argument = log_spread - 2 * (digamma(argument) - digamma(2 * argument))
    return value[..., 0], (argument - 1) * (1 - 2 * tau) + by_argument * beta2 * rates


def _zeta_prior(zetas: Array, constants: Constants) -> tuple[Array, Array]:
    beta3, beta4, beta5 = constants.beta[2:]
    xi = zetas.sum(axis=-1, keepdims=True)
    eta = zetas / xi
    value = (beta3 - 1) * np.log(eta).sum(axis=-1, keepdims=True) + (beta5 - 1) * np.log(xi) - beta5 * xi / beta4
    return value[..., 0], (beta3 - 1) * (1 - 2 * eta) + (beta5 - 1) * eta - beta5 * zetas / beta4


def _maximise(density: _Density, point: Array) -> Array:
    """Newton's method on every word at once: validation needs thousands of modes."""
    if not len(point):
        return point
    nudge = 1e-5
    probes = np.vstack([np.zeros(point.shape[1]), nudge * np.eye(point.shape[1])])[:, None, :]
    for _ in range(200):
        values, gradients = density(point + probes)
        hessian = ((gradients[1:] - gradients[0]) / nudge).transpose(1, 0, 2)
        curvatures, axes = np.linalg.eigh(hessian + hessian.transpose(0, 2, 1))
        along_axes = np.einsum("wpa,wp->wa", axes, gradients[0]) / np.abs(curvatures / 2).clip(1e-6)
        step = np.einsum("wpa,wa->wp", axes, along_axes)
        longest = np.abs(step).max(axis=1, keepdims=True)
        if longest.max() < 1e-5:
            return point + step
        step /= longest.clip(1)
        for _ in range(20):
            worse = density(point + step)[0] < values[0] - 1e-9 * (1 + np.abs(values[0]))
            if not worse.any():
                break
            step[worse] /= 2
        point = point + step
    raise NotComputable("the search for the writers' word rates did not settle")
