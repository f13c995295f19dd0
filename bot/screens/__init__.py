"""The lobby, table, hand and club screens that all games share."""
