"""Phones, pronunciations, and the sounds that are taught."""
