"""The source of the games' pictures. `make art` runs it."""
