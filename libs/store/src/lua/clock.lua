-- Reads a match's time, and the clock and the checkpoint that its referee has stored, in one step.
--
-- KEYS    match, state
-- ARGV    the fields of the clock and of the checkpoint
-- Result  the time and those two fields (JSON, or nil), or nil if there is no such match

local match = read_match(KEYS[1])
return match and { match.at_ms, unpack(redis.call('HMGET', KEYS[2], ARGV[1], ARGV[2])) }
