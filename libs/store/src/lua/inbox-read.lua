-- Reads a phased match's inbox and its clock in one step. Any answer that is not here will be
-- stamped no earlier than this time, which is what settles a race with a deadline.
--
-- KEYS    match, inbox
-- ARGV    the id of the last answer already read, the most to read
-- Result  the match's time and the answers, or nil unless the match is running

local match = read_match(KEYS[1])
if not match or match.status ~= 'running' then return nil end
return { match.at_ms, redis.call('XRANGE', KEYS[2], '(' .. ARGV[1], '+', 'COUNT', ARGV[2]) }
