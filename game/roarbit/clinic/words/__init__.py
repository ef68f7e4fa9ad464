"""Making word lists: from files, from typing, and with a therapist's pictures and voice."""
