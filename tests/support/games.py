"""Every mini-game, by the name of its module."""

import pkgutil
from importlib import import_module

from roarbit.play import games

_MODULES = [import_module(f"{games.__name__}.{each.name}") for each in pkgutil.iter_modules(games.__path__)]
GAMES = {module.__name__.rpartition(".")[2]: module.GAME for module in _MODULES if hasattr(module, "GAME")}
