"""One step of sequential minimal optimisation (SMO) on the chosen pair, with its arithmetic."""

import math
from dataclasses import dataclass

from playground.scene.attempt_values import Ascent
from playground.scene.outcome import Outcome
from playground.text import markup
from playground.text.language import _, notated
from playground.text.numbers import number, subscript
from playground.ui.blocks import Table

ROUNDING = 1e-12  # of a result, relative to the terms that it comes from


def name(index: int) -> str:
    """Such as λ₁."""
    return notated("{λ}") + subscript(index)


def penalty_name(outcome: Outcome, index: int) -> str:
    """C, or such as C₁ where each class has its own."""
    return "C" + (subscript(index) if outcome.settings.class_weight else "")


@dataclass(frozen=True)
class SmoStep:
    """λᵢ goes to the top of the dual's parabola, and is clipped to [L, H]. λⱼ follows it.

    Under the squared loss K + diag(1/C) takes the place of K, in E as well as in η.
    """

    ascent: Ascent
    outcome: Outcome
    errors: tuple[float, float]  # Eᵢ and Eⱼ, where E = y(x) − t
    eta: float  # Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ
    low: float  # L
    high: float  # H
    unclipped: float  # λᵢ + tᵢ(Eⱼ − Eᵢ)/η, or NaN where η = 0
    new: float  # λᵢ after the step; infinite if the dual has no maximum along this pair

    @classmethod
    def of(cls, ascent: Ascent, outcome: Outcome) -> "SmoStep":
        (i, j), now, objectives = ascent.pair, ascent.multipliers, ascent.objectives
        t, y = objectives.labels, ascent.function(outcome.points)
        E = y - t + t * now * objectives.ridges
        errors = _sum(E[i], scale=1), _sum(E[j], scale=1)
        eta = _sum(objectives.curvature(ascent.gram, i, j), scale=ascent.gram[i, i])
        rise = t[i] * _sum(errors[1], -errors[0], scale=1)
        unclipped = _sum(now[i], rise / eta) if eta > 0 else math.nan
        low, high = (_sum(end, scale=now.max()) for end in ascent.room)
        if eta > 0:
            new = min(max(unclipped, low), high)
        else:  # the dual is a straight line along the pair, so the better end is best
            new = high if rise > 0 else low if rise < 0 else float(now[i])
        return cls(ascent, outcome, errors, eta, low, high, unclipped, new)

    def arithmetic(self) -> Table:
        rows = [*self._slopes(), *self._bounds(), *self._results()]
        return Table([], [[markup.plain_html(cell) for cell in row] for row in rows], style="smo")

    def _slopes(self) -> list[tuple[str, str]]:
        """Eᵢ, Eⱼ and η."""
        ascent, outcome, rows = self.ascent, self.outcome, []
        objectives, pair = ascent.objectives, list(ascent.pair)
        points, ridges = outcome.points[pair], objectives.ridges[pair] * objectives.is_squared
        for k, y, E, ridge in zip(pair, ascent.function(points), self.errors, ridges, strict=True):
            s, t = subscript(k), objectives.labels[k]
            symbols, terms = f"{{y}}(x{s}) − {{t}}{s}", [_sum(y, scale=1), -t]
            if ridge:
                symbols += f" + {{t}}{s}{name(k)}/{penalty_name(outcome, k)}"
                terms.append(t * ascent.multipliers[k] * ridge)
            rows.append((f"E{s}", _line(symbols, _written(*terms), E)))
        assert outcome.kernel
        K, (i, j) = outcome.kernel(points, points), map(subscript, pair)
        comma = "," * (max(pair) >= 9)  # K₁,₁₂ is not K₁₁,₂
        symbols = f"{{K}}{i}{comma}{i} + {{K}}{j}{comma}{j} − 2{{K}}{i}{comma}{j}"
        between = _sum(K[0, 1], scale=K[0, 0] + K[1, 1])
        terms_written = f"{_written(K[0, 0], K[1, 1])} − 2·{_factor(between)}"
        if objectives.is_squared:
            symbols += "".join(f" + 1/{penalty_name(outcome, k)}" for k in pair)
            terms_written += f" + {_written(*ridges)}"
        return [*rows, ("η", _line(symbols, terms_written, self.eta))]

    def _bounds(self) -> list[tuple[str, str]]:
        """L and H: how far λᵢ can go before it or λⱼ meets a bound."""
        (i, j), objectives = self.ascent.pair, self.ascent.objectives
        own, other = self.ascent.multipliers[[i, j]]
        Ci, Cj = (penalty_name(self.outcome, k) for k in (i, j))
        upper_i, upper_j = objectives.uppers[[i, j]]
        if objectives.labels[i] != objectives.labels[j]:
            kept, value = f"{name(i)} − {name(j)}", _sum(own, -other)
            low = f"max(0, {kept})", f"max(0, {_number(value)})"
            high = f"min({Ci}, {Cj} + {kept})", _least(upper_i, _sum(upper_j, value))
            if math.isinf(upper_i):
                high = "", ""
        else:
            kept, value = f"{name(i)} + {name(j)}", own + other
            low = f"max(0, {kept} − {Cj})", f"max(0, {_number(_sum(value, -upper_j))})"
            high = f"min({Ci}, {kept})", _least(upper_i, value)
            if math.isinf(upper_i):
                low, high = ("", ""), (kept, _written(own, other))
        return [("L", _line(*low, self.low)), ("H", _line(*high, self.high))]

    def _results(self) -> list[tuple[str, str]]:
        """λᵢ before and after clipping, and λⱼ."""
        (i, j), now, t = self.ascent.pair, self.ascent.multipliers, self.ascent.objectives.labels
        si, sj, (Ei, Ej) = subscript(i), subscript(j), self.errors
        if self.eta > 0:
            sign = "+" if t[i] > 0 else "−"
            before = _line(
                f"{name(i)} + {{t}}{si}(E{sj} − E{si})/η",
                f"{_number(now[i])} {sign} ({_written(Ej, -Ei)})/{_number(self.eta)}",
                self.unclipped,
            )
        else:
            before = _("With η = 0 the dual is a straight line, so take its better end.")
        rows = [("○ " + _("unclipped"), before)]
        if math.isinf(self.new):
            return [*rows, ("● " + _("clipped"), _("The dual rises without limit."))]
        partner = _sum(now[j], -t[i] * t[j] * self.new, t[i] * t[j] * now[i])
        change = f"{'−' if t[i] == t[j] else '+'} ({_written(self.new, -now[i])})"
        return [
            *rows,
            ("● " + _("clipped"), _line(name(i), "", self.new)),
            (_("partner"), _line(name(j), f"{_number(now[j])} {change}", partner)),
        ]


def _sum(*terms: float, scale: float = 0) -> float:
    """The sum, or 0 if it is only rounding error beside its terms or beside `scale`."""
    total = float(sum(terms))
    return 0.0 if abs(total) < ROUNDING * max(scale, *map(abs, terms)) else total


def _line(symbols: str, terms: str, value: float) -> str:
    """A formula, the same with the numbers put in, and its value."""
    is_exact = math.isclose(float(f"{value:.4g}"), value, rel_tol=1e-9)
    parts = filter(None, (notated(symbols), terms, _number(value)))
    return (" = " if is_exact else " ≈ ").join(part.replace(" ", "\u00a0") for part in parts)


def _written(first: float, *rest: float) -> str:
    signs = ("−" if math.copysign(1, term) < 0 else "+" for term in rest)
    return _number(first) + "".join(
        f" {sign} {_number(abs(term))}" for sign, term in zip(signs, rest, strict=True)
    )


def _least(one: float, other: float) -> str:
    return f"min({_number(one)}, {_number(other)})"


def _factor(value: float) -> str:
    return f"({_number(value)})" if value < 0 else _number(value)


def _number(value: float) -> str:
    return number(value, 4)
