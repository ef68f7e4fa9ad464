"""What every scene stands on: the window, one frame, buttons, the narrator and the settings."""
