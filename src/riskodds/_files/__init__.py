"""Files: text, tables, maps, positions, battle logs, scenarios and links."""
