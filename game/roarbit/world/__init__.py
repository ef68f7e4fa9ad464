"""The game's own rules: mini-games, the story and what a child owns. Nothing here draws or stores."""
