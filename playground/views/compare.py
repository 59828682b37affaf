"""The Compare tab: the same points under other settings, side by side."""

from playground.text.language import N_
from playground.views.tab import Panel, Tab, no_solution

TAB = Tab(N_("Compare"), {"C": Panel("C", lambda outcome, view, desk: no_solution(outcome))})
