"""The graph family's settings."""

from ...settings.neural import ArcScoringSettings


class GraphSettings(ArcScoringSettings, kw_only=True):
    can_learn = ("phrases", "dependencies")
