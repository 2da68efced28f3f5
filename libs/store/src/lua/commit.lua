-- Commits a batch of moves to one free-running match, in order, as one atomic step.
--
-- KEYS    match, state, log, workers, then each move's seat lease
-- ARGV    the game as NAME@VERSION, then for each move: seat, turn, attempt, lease, worker,
--         action (JSON), memory, fault (empty for none)
-- Result  how many moves were committed, and a JSON list with each move's reading or refusal
--
-- The game's own file comes before this one, with `state`, `random` and `refuse` in scope.
-- It defines:
--   game.move(seat, action, at_ms)  refuses before it changes anything, or returns
--                                   { chance, turns, freeze }: what chance gave, how many turns
--                                   the move counts as, and whether it ends the match
--   game.look(seat, at_ms)          the changing part of the seat's view, as JSON, and how long
--                                   the seat must wait before it may move: nil if it never will
--   game.forced(seat, at_ms)        if it likes: the action, as JSON, that the seat must take now

local match = read_match()
local entries, workers = {}, {}

-- A round trip costs far more than a move. So where a call has few moves, a seat with nothing to
-- choose goes on to make some more, each with its own turn number and entry.
local longest_run = math.min(math.floor(64 / (#KEYS - 4)), 16)

-- Makes one move in memory, or returns the game's refusal.
local function play(number, seat, action, fault)
  local step = game.move(number, cjson.decode(action), match.at_ms)
  if step.refused then return step end

  match.turns = match.turns + step.turns
  local at_limit = match.turn_limit > 0 and match.turns >= match.turn_limit
  if step.freeze or at_limit then match.status = 'frozen' end
  entries[#entries + 1] = string.format('[%d,%d,%s,[%s]%s]',
    number, seat.next_turn, action, table.concat(step.chance, ','), fault ~= '' and ',"' .. fault .. '"' or '')
  seat.next_turn = seat.next_turn + 1
end

-- Returns the answer as JSON, or a refusal.
local function commit(lease_key, number, turn, attempt, lease, worker, action, memory, fault)
  number, turn = tonumber(number), tonumber(turn)
  local refusal = refuse_seat(number, match, ARGV[1])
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

  if worker ~= '' and attempt ~= seat.last_attempt then workers[worker] = true end
  seat.last_turn, seat.last_attempt, seat.memory, seat.worker = turn, attempt, memory, worker
  seat.last_answer = '{' .. reading(number, seat, match) .. '}'
  state.set('seat:' .. number, seat)
  return seat.last_answer
end

if match then random.load(match.random) end
local answers = {}
for move = 1, #KEYS - 4 do
  local answer = commit(KEYS[4 + move], unpack(ARGV, move * 8 - 6, move * 8 + 1))
  answers[move] = type(answer) == 'table' and cjson.encode(answer) or answer
end

-- Nothing has been written yet. Short of memory, Redis refuses the first write or none.
if #entries > 0 then
  match.random = random.dump()
  append_moves(match, #entries, '[' .. table.concat(entries, ',') .. ']')
  state.save()
  for worker in pairs(workers) do redis.call('SADD', KEYS[4], worker) end
end
return { #entries, '[' .. table.concat(answers, ',') .. ']' }
