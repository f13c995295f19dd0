"""The rules of each game, on the contract in `bot.engine`."""
