-- Commits batches of moves to free-running matches of one game. Each batch is for one match, and is atomic.
--
-- KEYS    for each batch: match, state, log, workers, and then each move's seat lease
-- ARGV    the game as NAME@VERSION, how long a renewed lease lasts in ms, and then each batch (see request.lua)
-- Result  how many moves were committed, and one string with each move's answer (see seat.lua)
--
-- The game's own file comes before this one, with `state`, `random`, `integers`, `refuse` and `PACKED` in scope.
-- It defines:
--   game.move(seat, action, at_ms)  returns a refusal before it changes anything, or else
--                                   { chance, turns, freeze }: the random numbers drawn, how many
--                                   turns the move counts as, and whether it ends the match
--   game.look(seat, at_ms)          returns the changing part of the seat's view as JSON, and how many
--                                   ms the seat must wait before it may move (nil if it never will). The view may
--                                   instead be PACKED and then bytes, for `freeRunning.unpackView` to read
--   game.forced(seat, at_ms)        (optional) returns the action that the seat must take now, as JSON

local game_name, lease_ms = ARGV[1], ARGV[2]
local now_ms = clock_ms()

-- For the current batch: its match, the writes that follow its state, and how many moves a seat may make at once.
local match, writes, longest_run
local play, play_forced

-- Returns the packed answer, or a refusal.
local function commit(move, lease_key, workers_key)
  local number, turn, attempt, lease = move.seat, move.turn, move.attempt, move.lease
  local refusal = refuse_seat(number, match, game_name)
  if refusal then return refusal end
  local seat = read_seat(number)

  -- A retry comes first: its move is committed, whatever has happened to the lease or the match since.
  if turn == seat.last_turn and attempt == seat.last_attempt then return seat.last_answer end
  if turn ~= seat.next_turn then return refuse('STALE_TURN') end
  if match.status ~= 'running' then return refuse('MATCH_ENDED') end
  if lease ~= redis.call('GET', lease_key) then return refuse('LEASE_LOST') end

  refusal = play(number, seat, move.action, move.fault)
  if refusal then return refusal end
  if game.forced and not match.paced then play_forced(number, seat, turn + longest_run) end

  if move.renews then writes[#writes + 1] = { 'PEXPIRE', lease_key, lease_ms } end
  if attempt ~= seat.last_attempt and move.worker ~= '' then writes[#writes + 1] = { 'SADD', workers_key, move.worker } end
  local row = pack_seat(number, match, seat.next_turn, turn, attempt, move.memory, move.worker)
  state.set_bytes('seat', number, row)
  return row
end

-- Makes one move in memory, or returns the game's refusal.
function play(number, seat, action, fault)
  local step = game.move(number, cjson.decode(action), match.at_ms)
  if step.refused then return step end

  match.turns = match.turns + step.turns
  local at_limit = match.turn_limit > 0 and match.turns >= match.turn_limit
  if step.freeze or at_limit then match.status = 'frozen' end
  entries.add(number, seat.next_turn, action, step.chance, fault)
  seat.next_turn = seat.next_turn + 1
end

-- A round trip costs far more than a move. So in a small batch, a seat whose next moves are forced makes
-- several of them at once. Each has its own turn number and log entry.
function play_forced(number, seat, until_turn)
  while match.status == 'running' and seat.next_turn < until_turn do
    local forced = game.forced(number, match.at_ms)
    if not forced or play(number, seat, forced, '') then return end
  end
end

-- The answers of all batches, and the one table that each move is read into.
local answers, answered, move = {}, 0, {}

-- The batch's keys come after KEYS[before], and its moves begin at `position`.
local function commit_batch(before, batch, position, moves)
  match, writes, longest_run = read_match(KEYS[before + 1], now_ms), {}, math.min(math.floor(64 / moves), 16)
  entries.clear()
  state.open(KEYS[before + 2])
  if match then random.load(match.random) end

  for at = 1, moves do
    position = request.read_move(batch, position, move)
    local answer = commit(move, KEYS[before + 4 + at], KEYS[before + 4])
    answers[answered + at] = type(answer) == 'table' and json_answer(cjson.encode(answer)) or answer
  end
  if entries.count == 0 then return end

  match.random = random.dump()
  state.encode()
  -- Everything that can fail is done, and nothing has been written yet. A full Redis refuses either a
  -- script's first write or none, so the batch stays atomic.
  append_moves(match, KEYS[before + 3], entries.count, entries.json())
  state.save()
  for at = 1, #writes do redis.call(unpack(writes[at])) end
end

local committed, before = 0, 0
for argument = 3, #ARGV do
  local moves, position = request.open(ARGV[argument])
  -- An error in one batch must not fail the other matches' batches.
  local is_done, failure = pcall(commit_batch, before, ARGV[argument], position, moves)
  if is_done then
    committed = committed + entries.count
  else
    local refusal = cjson.encode({ refused = 'UNAVAILABLE', reason = type(failure) == 'table' and failure.err or failure })
    for at = 1, moves do answers[answered + at] = json_answer(refusal) end
  end
  answered, before = answered + moves, before + 4 + moves
end
return { committed, table.concat(answers) }
