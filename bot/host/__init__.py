"""For whoever hosts the bot: the command line, settings, doctor, simulator and demo."""


class HostError(Exception):
    """A fault that the host can mend. Its text is one sentence that says how."""
