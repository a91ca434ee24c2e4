"""`course site`: the web edition and the slides, both made from the built notebooks."""
