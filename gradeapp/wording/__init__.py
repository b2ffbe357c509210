"""Engine values put into the user’s language, once for the window, the commands and the exports."""
