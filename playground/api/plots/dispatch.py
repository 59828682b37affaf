"""Sends a solution or a report to its figure, and refuses anything else with advice."""

from plotly import graph_objects

from playground.api.check import refuse_estimator
from playground.api.plots.report import plot_report
from playground.api.plots.solution import plot_solution
from playground.api.report import Report
from playground.deadline import numerical_limits
from playground.errors import InputError
from playground.maths.solution import Solution
from playground.text.language import _


def plot(subject: object, view: str) -> graph_objects.Figure:
    subject = getattr(subject, "solution_", subject)  # a fitted playground.sklearn.SVM
    refuse_estimator(subject)
    with numerical_limits():
        if isinstance(subject, Report):
            return plot_report(subject, view)
        if isinstance(subject, Solution):
            return plot_solution(subject, view)
    raise InputError(_("plot takes a Solution that fit returned, or a report that check returned."))
