"""The screens on which a child speaks freely: retelling a story, and a minute of talk."""
