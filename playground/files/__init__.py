"""Tables in; scenes, links and reports out."""
