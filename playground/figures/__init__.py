"""The parts of the Plotly figures. They are plain dicts: `graph_objects` would be too slow.

During a drag the browser draws a figure without Plotly, so a figure uses only what both can draw:
lines, areas, markers and text on one pair of axes (`marks`, `axes`), a heat map, and the same in
3-D (`scene3d`).
"""
