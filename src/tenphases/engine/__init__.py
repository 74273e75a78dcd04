"""The rules. Standard library only: no clock, file, socket or human language."""
