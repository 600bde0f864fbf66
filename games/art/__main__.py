"""Writes games/NAME/data/ from the `pictures()` and any `texts()` of each art/NAME module. A word picks some."""
import importlib
import importlib.util
import sys
from pathlib import Path

GAMES = Path(__file__).resolve().parent.parent

for game in sorted(GAMES.iterdir()):
    module = f"art.{game.name}"
    if game.is_dir() and all(word in game.name for word in sys.argv[1:]) and importlib.util.find_spec(module):
        for name, picture in importlib.import_module(module).pictures().items():
            print(f"  ART     games/{game.name}/data/{name}")
            path = game / "data" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(picture.png())
        for name, text in getattr(importlib.import_module(module), "texts", dict)().items():
            print(f"  ART     games/{game.name}/data/{name}")
            (game / "data" / name).write_text(text)
