"""The models' scores and speed. docs/models.md holds the figures."""
