import random

print(random.choice(["heads", "tails"]) + str(random.randint(1, 2)))

# expect: heads1 | heads2 | tails1 | tails2
