"""Internal: slash commands, buttons and reactions. Each cog parses, calls and answers."""
