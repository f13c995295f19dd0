"""Internal: the read-only files that ship with Slapdeck."""

from importlib.resources import files

ROOT = files(__name__)
