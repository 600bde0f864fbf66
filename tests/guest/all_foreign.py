"""Every game that docs/running.md lists, on both kinds of screen. `make test-foreign` runs this. Look at the
screenshots."""
from foreign import FRAMEBUFFER, GAMES, KMS, ForeignTest


class Kms(ForeignTest):
    setup = KMS


class Framebuffer(ForeignTest):
    setup = FRAMEBUFFER


for game, steps in GAMES.items():
    for screen in Kms, Framebuffer:
        setattr(screen, 'test_' + game.replace('-', '_'), lambda self, game=game, steps=steps: self.play(game, steps))
del screen  # or its tests would be found twice
