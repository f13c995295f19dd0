"""Running the bot as a process: reaching Discord, logging, stopping, checking and setting up."""


class HostError(Exception):
    """A fault that the host can mend. Its text is one sentence that says how."""
