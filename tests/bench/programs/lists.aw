// Counts the primes below 5,000,000 with a sieve.
fn main():
  limit = 5000000
  is_prime = []
  for n in range(limit):
    is_prime.append(true)
  count = 0
  for n in range(2, limit):
    if is_prime[n]:
      count += 1
      for multiple in range(n * 2, limit, n):
        is_prime[multiple] = false
  print(count)
