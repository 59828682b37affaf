"""Results → Plotly figures. They draw and never compute.

Figures are plain dicts: `plotly.graph_objects` would spend longer checking one than a solve takes.
"""
