# A player's own settings.
bus.music.volume = 0.5
layout = "binaural"
locale = "de"
mixer.ramp = 0.02
