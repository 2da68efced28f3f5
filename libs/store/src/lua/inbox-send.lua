-- Puts a move or a command into a phased match's inbox, stamped with Redis's time. A move that is sent before
-- its deadline therefore counts, even if no referee reads it until later.
--
-- KEYS    match, inbox
-- ARGV    the channel that wakes the referee, the message (JSON)
-- Result  'SENT', or the name of a refusal

local match = read_match(KEYS[1])
if not match then return 'NO_SUCH_MATCH' end
if match.status ~= 'running' then return 'MATCH_ENDED' end

local previous = redis.call('XREVRANGE', KEYS[2], '+', '-', 'COUNT', 1)[1]
local id = redis.call('XADD', KEYS[2], '*', 'atMs', match.at_ms, 'answer', ARGV[2])
-- The event spares the referee a read, and the previous id shows whether it has missed a message.
-- It is only an optimisation, so a failure to publish it is ignored.
local event = string.format('["%s","%s",%d,', previous and previous[1] or '0-0', id, match.at_ms) .. ARGV[2] .. ']'
redis.pcall('PUBLISH', ARGV[1], event)
return 'SENT'
