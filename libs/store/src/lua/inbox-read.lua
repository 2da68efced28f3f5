-- Reads a phased match's inbox and its time atomically. Any later message gets a timestamp no earlier than
-- this time, so the referee can fire a deadline without missing a move that was on time.
--
-- KEYS    match, inbox
-- ARGV    the id of the last message already read, and how many to read at most
-- Result  the match's time and the messages, or nil unless the match is running

local match = read_match(KEYS[1])
if not match or match.status ~= 'running' then return nil end
return { match.at_ms, redis.call('XRANGE', KEYS[2], '(' .. ARGV[1], '+', 'COUNT', ARGV[2]) }
