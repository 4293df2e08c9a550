import random

random.seed(42)
print(random.random(), random.randint(1, 6), random.uniform(1, 3), random.choice("abcdef"), random.randrange(0, 100, 5))
cards = list(range(8))
random.shuffle(cards)
print(cards, random.sample(cards, 3), random.sample(range(1000), 7), random.choices("ab", k=4))
print(random.choices("xyz", weights=[5, 0, 1.5], k=6), sum(random.randint(0, 9) for _ in range(2000)))
