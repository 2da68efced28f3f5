-- Puts an answer or a petition into a phased match's inbox, stamped with Redis's time. So an answer that is
-- sent before its deadline counts, even if no referee is there to read it until later.
--
-- KEYS    match, inbox
-- ARGV    the channel that wakes the referee, the message (JSON)
-- Result  'SENT', or the name of a refusal

local match = read_match(KEYS[1])
if not match then return 'NO_SUCH_MATCH' end
if match.status ~= 'running' then return 'MATCH_ENDED' end

redis.call('XADD', KEYS[2], '*', 'atMs', match.at_ms, 'answer', ARGV[2])
-- The event only speeds things up, so a Redis that refuses it does no harm.
redis.pcall('PUBLISH', ARGV[1], '')
return 'SENT'
