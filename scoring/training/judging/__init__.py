"""Trains and calibrates the judge, on what the frame network hears in fresh examples."""
