-- Lists a match that is about to be created, if it fits the budget. A repeat changes nothing, even
-- after the match has ended.
--
-- KEYS    all matches, live matches, what each live match uses of the budget
-- ARGV    the match's id and the time. With a budget, also what the match would use, as JSON
--         { kind, seats, bytes }, the budget, as JSON { matches, seats, bytes }, and
--         which live matches count against it: 'all', 'same-kind' or 'none'
-- Result  'ADMITTED', or the limit that is reached: 'MATCHES', 'SEATS' or 'BYTES'

local id, now_ms = ARGV[1], ARGV[2]
if redis.call('ZSCORE', KEYS[1], id) then return 'ADMITTED' end

-- Adds up what the live matches use, and forgets the matches that have ended.
local function total_use(kind)
  local total, fields = { same_kind = 0, seats = 0, bytes = 0 }, redis.call('HGETALL', KEYS[3])
  for at = 1, #fields, 2 do
    if redis.call('ZSCORE', KEYS[2], fields[at]) then
      local use = cjson.decode(fields[at + 1])
      total.seats, total.bytes = total.seats + use.seats, total.bytes + use.bytes
      if use.kind == kind then total.same_kind = total.same_kind + 1 end
    else
      redis.call('HDEL', KEYS[3], fields[at])
    end
  end
  return total
end

if ARGV[3] then
  local use, budget = cjson.decode(ARGV[3]), cjson.decode(ARGV[4])
  local total = total_use(use.kind)
  local counts = { all = redis.call('ZCARD', KEYS[2]), ['same-kind'] = total.same_kind }
  if counts[ARGV[5]] and counts[ARGV[5]] >= budget.matches then return 'MATCHES' end
  -- A match that is larger than the whole budget may still run alone.
  if use.seats > 0 and total.seats > 0 then
    if total.seats + use.seats > budget.seats then return 'SEATS' end
    if total.bytes + use.bytes > budget.bytes then return 'BYTES' end
  end
  redis.call('HSET', KEYS[3], id, ARGV[3])
end

redis.call('ZADD', KEYS[1], now_ms, id)
redis.call('ZADD', KEYS[2], now_ms, id)
return 'ADMITTED'
