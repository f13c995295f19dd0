"""Slapdeck. Every module here is internal and may change in any release.

What stays stable is the slash commands, the command line, the settings and stored data.
"""

__version__ = "0.2.0"
