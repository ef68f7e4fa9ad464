"""The `roarbit` command."""
