"""A bot that plays a game against itself. After `pip install .`: python examples/bot.py"""

import cazique

game = cazique.Game.deal("scrabble")
# The game shows only what the player on turn could see.
while best := game.analyse(seconds=0.05).best:
    print(f"player {game.mover + 1}: {best} for {best.score}")
    game.play(best)
print(game)
print("final score:", *game.scores)
