"""One base class, then one model a file."""
