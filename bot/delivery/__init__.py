"""Getting panels to Discord, within its limits, and keeping them current."""
