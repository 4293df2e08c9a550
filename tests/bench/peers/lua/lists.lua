local limit <const> = 5000000
local is_prime = {}
for n = 1, limit do is_prime[n] = true end
local count = 0
for n = 2, limit - 1 do
  if is_prime[n] then
    count = count + 1
    for multiple = n * 2, limit - 1, n do is_prime[multiple] = false end
  end
end
print(count)
