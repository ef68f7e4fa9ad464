"""What every scene depends on: the window, the frame loop, buttons, the narrator and the settings."""
