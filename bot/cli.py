"""The entry point. Installed `slapdeck` launchers name this module, so it stays here."""

from bot.host.cli import main

if __name__ == "__main__":
    main()
