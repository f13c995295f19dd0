"""What players see: panels built from views and events, and their delivery to Discord."""
