-- Commits batches of moves to free-running matches of one game. Each batch is for one match, and is atomic.
--
-- KEYS    for each batch: match, state, log, workers, and then each move's seat lease
-- ARGV    the game as NAME@VERSION, how long a renewed lease lasts in ms, and one JSON list that has, for each batch,
--         its number of moves, and for each of those: seat, turn, attempt, lease, worker, action (JSON), memory,
--         fault (empty for none), and whether to renew the lease
-- Result  how many moves were committed, and a JSON list with each move's seat status or refusal
--
-- The game's own file comes before this one, with `state`, `random`, `integers` and `refuse` in scope.
-- It defines:
--   game.move(seat, action, at_ms)  returns a refusal before it changes anything, or else
--                                   { chance, turns, freeze }: the random numbers drawn, how many
--                                   turns the move counts as, and whether it ends the match
--   game.look(seat, at_ms)          returns the changing part of the seat's view as JSON, and how many
--                                   ms the seat must wait before it may move (nil if it never will)
--   game.forced(seat, at_ms)        (optional) returns the action that the seat must take now, as JSON

local FIELDS_PER_MOVE = 9
local game_name, lease_ms, request = ARGV[1], ARGV[2], cjson.decode(ARGV[3])
local now_ms = clock_ms()

-- For the current batch: its match, its new log entries, the writes that follow them, and the run limit.
local match, entries, writes, longest_run

-- Makes one move in memory, or returns the game's refusal.
local function play(number, seat, action, fault)
  local step = game.move(number, cjson.decode(action), match.at_ms)
  if step.refused then return step end

  match.turns = match.turns + step.turns
  local at_limit = match.turn_limit > 0 and match.turns >= match.turn_limit
  if step.freeze or at_limit then match.status = 'frozen' end
  entries[#entries + 1] = string.format('[%d,%d,%s,[%s]%s]',
    number, seat.next_turn, action, integers(step.chance), fault ~= '' and ',"' .. fault .. '"' or '')
  seat.next_turn = seat.next_turn + 1
end

-- Returns the answer as JSON, or a refusal.
local function commit(workers_key, lease_key, number, turn, attempt, lease, worker, action, memory, fault, renews)
  local refusal = refuse_seat(number, match, game_name)
  if refusal then return refusal end
  local seat = read_seat(number)

  -- A retry comes first: its move is committed, whatever has happened to the lease or the match since.
  if turn == seat.last_turn and attempt == seat.last_attempt then return seat.last_answer end
  if turn ~= seat.next_turn then return refuse('STALE_TURN') end
  if match.status ~= 'running' then return refuse('MATCH_ENDED') end
  if lease ~= redis.call('GET', lease_key) then return refuse('LEASE_LOST') end

  refusal = play(number, seat, action, fault)
  if refusal then return refusal end
  while game.forced and not match.paced and match.status == 'running' and seat.next_turn - turn < longest_run do
    local forced = game.forced(number, match.at_ms)
    if not forced or play(number, seat, forced, '') then break end
  end

  if renews then writes[#writes + 1] = { 'PEXPIRE', lease_key, lease_ms } end
  if worker ~= '' and attempt ~= seat.last_attempt then writes[#writes + 1] = { 'SADD', workers_key, worker } end
  seat.last_turn, seat.last_attempt, seat.memory, seat.worker = turn, attempt, memory, worker
  seat.last_answer = seat_status(number, seat, match, '')
  write_seat(number, seat)
  return seat.last_answer
end

-- The batch's keys come after KEYS[before], and its moves after request[start]. Returns its answers as JSON.
local function commit_batch(before, start, moves)
  match, entries, writes = read_match(KEYS[before + 1], now_ms), {}, {}
  -- A round trip costs far more than a move. So in a small batch, a seat whose next moves are forced makes
  -- several of them at once. Each has its own turn number and log entry.
  longest_run = math.min(math.floor(64 / moves), 16)
  state.open(KEYS[before + 2])
  if match then random.load(match.random) end

  local answers = {}
  for at = 1, moves do
    local last = start + at * FIELDS_PER_MOVE
    local answer = commit(KEYS[before + 4], KEYS[before + 4 + at], unpack(request, last - FIELDS_PER_MOVE + 1, last))
    answers[at] = type(answer) == 'table' and cjson.encode(answer) or answer
  end

  if #entries > 0 then
    match.random = random.dump()
    state.serialize(writes)
    -- Everything that can fail is done, and nothing has been written yet. A full Redis refuses either a
    -- script's first write or none, so the batch stays atomic.
    append_moves(match, KEYS[before + 3], #entries, '[' .. table.concat(entries, ',') .. ']')
    for _, write in ipairs(writes) do redis.call(unpack(write)) end
  end
  return table.concat(answers, ',')
end

local answers, committed, before, start = {}, 0, 0, 1
while request[start] do
  local moves = request[start]
  -- An error in one batch must not fail the other matches' batches.
  local is_done, answer = pcall(commit_batch, before, start, moves)
  if is_done then
    committed = committed + #entries
  else
    local refusal = cjson.encode({ refused = 'UNAVAILABLE', reason = type(answer) == 'table' and answer.err or answer })
    answer = string.rep(refusal .. ',', moves - 1) .. refusal
  end
  answers[#answers + 1] = answer
  before, start = before + 4 + moves, start + 1 + moves * FIELDS_PER_MOVE
end
return { committed, '[' .. table.concat(answers, ',') .. ']' }
