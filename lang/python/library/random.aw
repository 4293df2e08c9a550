// `random`. Until it is given a seed, each draw is a choice, which a search explores. After that it
// is CPython's Mersenne Twister.

random____name__ = "random"

// `draw` gives 32 random bits, once there is a seed.
PY_RANDOM = {draw = none}

fn random__seed(a = none):
  if not _is(a, "none") and (not _is(a, "int") or a < 0 or a >= PY_WORD): _refuse("this seed")
  PY_RANDOM.draw = a != none and py_twister(a) or none

PY_WORD = 4294967296

// The 624 words of state that a seed of one word gives.
fn py_twister_state(seed):
  fn mixed(word, factor): return _bits("^", word, word / 1073741824) * factor % PY_WORD
  state = [19650218]
  for i in range(1, 624): state.append((mixed(state[i - 1], 1812433253) + i) % PY_WORD)
  at = 1
  for turn in range(624 + 623):
    if turn < 624: word = _bits("^", state[at], mixed(state[at - 1], 1664525)) + seed
    else: word = _bits("^", state[at], mixed(state[at - 1], 1566083941)) - at + PY_WORD
    state[at] = word % PY_WORD
    at += 1
    if at == 624: state[0], at = state[623], 1
  state[0] = PY_WORD / 2
  return state

// Each draw renews one word of the state, and tempers it.
fn py_twister(seed):
  state, at = py_twister_state(seed), 0
  fn draw():
    joined = _bits("&", state[at], PY_WORD / 2) + state[(at + 1) % 624] % (PY_WORD / 2)
    word = _bits("^", _bits("^", state[(at + 397) % 624], joined / 2), joined % 2 * 2567483615)
    state[at] = word
    at = (at + 1) % 624
    word = _bits("^", word, word / 2048)
    word = _bits("^", word, _bits("&", word * 128, 2636928640))
    word = _bits("^", word, _bits("&", word * 32768, 4022730752))
    return _bits("^", word, word / 262144)
  return draw

// Any integer from 0 up to `count`. Of many, a search tries only the middle and the ends.
fn py_random_below(count):
  if not PY_RANDOM.draw and count <= 10: return choose(range(count))
  if not PY_RANDOM.draw: return _sample([count / 2, 0, count - 1])
  if count >= PY_WORD: _refuse("a random number from a range beyond 32 bits")
  divisor = PY_WORD / py_integer_power(2, int__bit_length(count))
  while true:
    number = PY_RANDOM.draw() / divisor
    if number < count: return number

fn random__random():
  if not PY_RANDOM.draw: return _sample([0.5, 0.05, 0.95])
  return (PY_RANDOM.draw() / 32 * 67108864 + PY_RANDOM.draw() / 64) / 9007199254740992.0

fn random__uniform(a, b): return py_add(a, py_multiply(py_subtract(b, a), random__random()))

fn random__randint(a, b):
  if py_index(b) < py_index(a): _refuse("a random number from an empty range")
  return py_index(a) + py_random_below(py_index(b) - py_index(a) + 1)

fn random__randrange(rest):
  numbers = builtins__range____call__(rest)
  if range____len__(numbers) == 0: _refuse("a random number from an empty range")
  return random__choice(numbers)

fn random__choice(seq):
  if builtins__len(seq) == 0:
    throw py_error(builtins__IndexError, "Cannot choose from an empty sequence")
  return py_getitem(seq, py_random_below(builtins__len(seq)))

fn random__choices(population, weights = none, rest = none, k = 1):
  size = builtins__len(population)
  shares = _is(weights, "none") and py_repeat([1], size) or py_list(weights)
  possible, totals, total = [], [], 0
  for share in shares:
    if share > 0: possible.append(len(totals))
    total += share
    totals.append(total)
  if rest or not possible or len(shares) != size:
    _refuse("calling `random.choices` with these arguments")
  chosen = []
  for i in range(py_index(k)):
    if PY_RANDOM.draw: place = py_place_among(totals, random__random() * total)
    else: place = possible[py_random_below(len(possible))]
    chosen.append(py_getitem(population, place))
  return chosen

fn py_place_among(totals, point):
  place = 0
  while place < len(totals) - 1 and totals[place] <= point: place += 1
  return place

// From a population that is not much larger than the sample, CPython takes each item out. From a
// larger one it draws again after a repeat.
fn random__sample(population, k):
  if (not _is(population, "list string") and not py_is(population, TUPLE) and
      not py_is(population, RANGE)):
    _refuse("`random.sample` of a `" + py_type_name(population) + "`")
  pool, chosen, places = py_list(population), [], {}
  if py_index(k) < 0 or k > len(pool):
    py_value_error("Sample larger than population or is negative")
  room = 1
  while room < k * 3: room *= 4
  is_small = not PY_RANDOM.draw or len(pool) <= 21 + (k > 5 and room or 0)
  while len(chosen) < k:
    place = py_random_below(len(pool))
    if is_small or place not in places: chosen.append(pool[place])
    places[place] = true
    if not is_small: continue
    pool[place] = pool[-1]
    pool.pop()
  return chosen

fn random__shuffle(x):
  if not _is(x, "list"): _refuse("shuffling a `" + py_type_name(x) + "`")
  for i in range(len(x) - 1, 0, -1):
    j = py_random_below(i + 1)
    x[i], x[j] = x[j], x[i]
