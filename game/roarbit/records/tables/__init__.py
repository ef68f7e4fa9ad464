"""What the database holds, one module for each kind of record."""
