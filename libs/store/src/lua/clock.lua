-- Reads a match's time and its clock in one step.
--
-- KEYS    match, state
-- ARGV    the clock's field
-- Result  the time and the clock (JSON, or nil), or nil if there is no such match

local match = read_match(KEYS[1])
return match and { match.at_ms, redis.call('HGET', KEYS[2], ARGV[1]) }
