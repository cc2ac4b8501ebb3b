class RepairableException(Exception):
    """The agent reads it, and goes on."""
