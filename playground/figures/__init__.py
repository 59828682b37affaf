"""Results → Plotly figures, as plain dicts: `graph_objects` would take longer than a solve.

A figure uses only what the page's painter can draw too: lines, areas, markers and text on one pair
of axes (`marks`, `axes`), a heat map, and their 3-D kin (`space`).
"""
