-- Applies one change to a table. Every change is idempotent. A table starts when its owner says so, or when
-- enough players are seated and all are ready. After that its seats are fixed.
--
-- KEYS    table, its plan, tables, last tables
-- ARGV    the table's match id, its folded name, the change (JSON), the time,
--         how long an open table and a started one are kept in ms
-- Result  'DONE', or the name of a refusal
--
-- The table's hash has `info` (JSON), `seated`, `unready`, `arrivals`, `started`, `creatorLeft`, and for each
-- seat `seat:NAME` (JSON { name, strategy, ticketHash or botId, ready, arrival, seenAtMs }).

local match_id, folded, change = ARGV[1], ARGV[2], cjson.decode(ARGV[3])
local field = redis.call('HMGET', KEYS[1], 'info', 'seated', 'unready', 'arrivals', 'started')
local info, started = field[1] and cjson.decode(field[1]), field[5]
local seated, unready, arrivals = tonumber(field[2]) or 0, tonumber(field[3]) or 0, tonumber(field[4]) or 0
local seat_field = 'seat:' .. (change.name or '')
local seat = redis.call('HGET', KEYS[1], seat_field)
seat = seat and cjson.decode(seat)

if change.type == 'create' then
  if info then return info.matchId == match_id and 'DONE' or 'TABLE_EXISTS' end
  if redis.call('ZCOUNT', KEYS[3], ARGV[4], '+inf') >= change.most then return 'TOO_MANY_TABLES' end
  redis.call('SET', KEYS[2], change.plan)
  redis.call('HSET', KEYS[1], 'info', change.info)
  redis.call('ZREMRANGEBYSCORE', KEYS[3], 0, ARGV[4])
  info = cjson.decode(change.info)
elseif not info or info.matchId ~= match_id then
  return 'NO_SUCH_TABLE'
elseif change.type == 'remove' then
  redis.call('DEL', KEYS[1], KEYS[2])
  redis.call('ZREM', KEYS[3], folded)
  return 'DONE'
elseif change.type == 'sit' then
  if seat and seat.botId ~= change.botId then return 'NAME_TAKEN' end
  if not seat then
    if started then return 'TABLE_RUNNING' end
    if seated >= info.seats then return 'TABLE_FULL' end
    seated, arrivals, unready = seated + 1, arrivals + 1, unready + (change.ready and 0 or 1)
    change.arrival = arrivals
    redis.call('HSET', KEYS[1], seat_field, cjson.encode(change))
  end
  if change.ticketHash then
    redis.call('HSET', KEYS[4], change.ticketHash, cjson.encode({ name = info.name, matchId = match_id }))
  end
elseif change.type == 'start' then
  if seated < info.leastSeats then return 'TOO_FEW_SEATED' end
elseif not seat then
  return 'NOT_SEATED'
elseif change.type == 'see' then
  -- Reading a table does not keep it from lapsing.
  seat.seenAtMs = change.atMs
  redis.call('HSET', KEYS[1], seat_field, cjson.encode(seat))
  return 'DONE'
elseif change.type == 'ready' then
  if not seat.ready then unready = unready - 1 end
  seat.ready = true
  redis.call('HSET', KEYS[1], seat_field, cjson.encode(seat))
elseif change.type == 'stand' then
  if started then return 'TABLE_RUNNING' end
  seated, unready = seated - 1, unready - (seat.ready and 0 or 1)
  if change.name == info.creator then redis.call('HSET', KEYS[1], 'creatorLeft', 1) end
  redis.call('HDEL', KEYS[1], seat_field)
end
if started then return 'DONE' end

-- Bots are always ready, so a table of bots alone waits for somebody to come, or for its owner.
local function has_person()
  for _, value in ipairs(redis.call('HVALS', KEYS[1])) do
    if string.find(value, '"ticketHash":"', 1, true) then return true end
  end
end
started = change.type == 'start' or (seated >= info.leastSeats and unready == 0 and has_person())

local keep_ms = started and ARGV[6] or ARGV[5]
redis.call('HSET', KEYS[1], 'seated', seated, 'unready', unready, 'arrivals', arrivals)
if started then redis.call('HSET', KEYS[1], 'started', 1) end
redis.call('ZADD', KEYS[3], ARGV[4] + keep_ms, folded)
redis.call('PEXPIRE', KEYS[1], keep_ms)
redis.call('PEXPIRE', KEYS[2], keep_ms)
return 'DONE'
