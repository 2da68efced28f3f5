-- Redlock's extension, for many leases with different values at once.
--
-- KEYS    the leases
-- ARGV    how long they are to last in ms, then the value of each
-- Result  for each, 1 if it was still held, or 0

local held = {}
for at, key in ipairs(KEYS) do
  held[at] = redis.call('GET', key) == ARGV[at + 1] and redis.call('PEXPIRE', key, ARGV[1]) or 0
end
return held
