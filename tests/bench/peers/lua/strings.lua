local total = 0
for n = 0, 2999999 do
  local label = "item-" .. n .. "-" .. n % 7
  if label ~= "item-0-0" then total = total + #label end
end
print(total)
