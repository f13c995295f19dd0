"""Internal: the read-only files that ship with Slapdeck."""

from pathlib import Path

ROOT = Path(__file__).parent
