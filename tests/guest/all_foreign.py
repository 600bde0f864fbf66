"""Every game that docs/running.md lists, on both kinds of screen. `make test-foreign` runs this. Look at the screenshots."""
from foreign import FRAMEBUFFER, KMS, ForeignTest

GAMES = {
    'alex4': '3s esc 3s ret 2s esc 2s right alt',
    'atanks': '3s 37,83 3s 50,35 3s 37,83 3s',
    'ballz': '2s ret 3s ret 2s ret right',
    'excellent-bifurcation': '2s z 4s z z',
    'garden': '3s spc 2s z 2s z 2s z 2s z 3s z',
    'kball': '3s spc 3s spc 3s ret 3s ret 3s ret 3s',
    'kraptor': '5s alt-g ret 2s ret 3s spc 2s spc 2s spc',
    'liquidwar': '12s ret 4s right',
    'open-invaders': '5s spc 4s spc 3s ret 5s shift shift',
    'overgod': '3s spc 2s spc 2s spc 2s spc 3s spc',
    'rafkill': '4s ret 3s ret 3s ret 3s spc',
    'stax': '3s ret 2s ret 2s ret 2s spc',
    'wing': '4s ret 3s ret 3s ret 3s ret spc',
    'blobwars': '6s spc 3s spc 3s spc 3s spc 3s spc',
    'bugsquish': '2s spc 4s 50,50',
    'chocolate-doom': '4s ret ret ret 4s ctrl',
    'circuslinux': '2s 20,57 3s 50,50 2s',
    'icebreaker': '2s 50,50 3s 50,50 30,30',
    'lbreakouthd': '6s 8,46 3s 8,46 5s spc 2s',
    'ltris': '2s 18,56 2s 18,46 4s spc down',
    'sopwith': '2s s 2s x x spc',
    'starfighter': '5s spc 3s spc 3s spc 3s spc 3s spc 3s',
    'vectoroids': '2s spc 3s spc spc',
    'funnyboat': '4s ret 3s ret 4s spc',
    'monsterz': '5s n 2s c 2s 50,90 3s',
    'pathological': '5s ret 3s ret 3s',
    'seahorse-adventures': '5s ret 3s ret 3s ret 3s right',
    'solarwolf': '6s ret 3s ret 3s ret 3s ret right',
}


class Kms(ForeignTest):
    setup = KMS


class Framebuffer(ForeignTest):
    setup = FRAMEBUFFER


for screen in Kms, Framebuffer:
    for game, steps in GAMES.items():
        setattr(screen, 'test_' + game.replace('-', '_'), lambda self, game=game, steps=steps: self.play(game, steps))
