"""How often the bot beats random legal orders: `python -m benchmarks.bot_against_chance`."""

from concurrent.futures import ProcessPoolExecutor

from tests.rules.pitts.chance import bot_against_chance

GAMES = 500

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        wins = sum(pool.map(bot_against_chance, range(GAMES), chunksize=10))
    print(f"The bot won {wins} of {GAMES} games by the crown.")
