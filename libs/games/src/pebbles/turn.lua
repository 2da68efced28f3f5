-- The Pebble Game's part of the atomic step, which libs/store/src/lua/commit.lua runs.
-- rules.ts and bags.ts are the same rules in TypeScript, and the referee holds one to the other.
--
-- table      { pairs = { { black, size }, ... }, undealt, winner }
-- player:N   { hand, pair }: seat N's pebbles, and the pair that it last drew from (0, 1 or 2)
-- pebbles:P  an array: the first `black` of pair P's `size` pebbles are in its black bag, and
--            the rest in its white one

local HAND_SIZE, WINNING_WEIGHT = 10, 100

local function bags(pair)
  return state.get('table').pairs[pair + 1], 'pebbles:' .. pair
end

-- The moment a black bag is empty, its white partner is emptied into it.
local function refill(counts)
  if counts.black == 0 then counts.black = counts.size end
end

local function discard(pair, weight)
  local counts, pebbles = bags(pair)
  state.set_item(pebbles, counts.size, weight)
  counts.size = counts.size + 1
  refill(counts)
end

local function draw(pair)
  local counts, pebbles = bags(pair)
  local at = random.below(counts.black)
  local weight = state.item(pebbles, at)
  counts.black, counts.size = counts.black - 1, counts.size - 1
  -- The last black pebble fills the gap, and the last white one fills the gap that it leaves.
  state.set_item(pebbles, at, state.item(pebbles, counts.black))
  state.set_item(pebbles, counts.black, state.item(pebbles, counts.size))
  refill(counts)
  return weight
end

-- Chooses a black bag at random, and again if it holds too few.
local function choose_pair(needed)
  while true do
    local pair = random.below(3)
    if bags(pair).black >= needed then return pair end
  end
end

local function deal(shared, player)
  if #player.hand > 0 then return refuse('ALREADY_DEALT') end
  if math.max(bags(0).black, bags(1).black, bags(2).black) < HAND_SIZE then
    return refuse('TOO_FEW_PEBBLES')
  end

  player.pair = choose_pair(HAND_SIZE)
  for at = 1, HAND_SIZE do player.hand[at] = draw(player.pair) end
  shared.undealt = shared.undealt - 1
  return { chance = { player.pair, unpack(player.hand) }, turns = 0 }
end

local function turn(shared, player, discarded)
  if shared.undealt > 0 then return refuse('NOT_ALL_DEALT') end
  local at = 1
  while player.hand[at] and player.hand[at] ~= discarded do at = at + 1 end
  if not player.hand[at] then return refuse('NOT_IN_HAND') end

  discard(player.pair, table.remove(player.hand, at))
  player.pair = choose_pair(1)
  player.hand[HAND_SIZE] = draw(player.pair)
  return { chance = { player.pair, player.hand[HAND_SIZE] }, turns = 1 }
end

local game = {}

function game.move(seat, action)
  local shared, player = state.get('table'), state.get('player:' .. seat)
  local step = action.deal and deal(shared, player) or turn(shared, player, action.discard)
  if step.refused then return step end

  local weight = 0
  for _, pebble in ipairs(player.hand) do weight = weight + pebble end
  if weight == WINNING_WEIGHT and not shared.winner then shared.winner = seat end
  -- A winning first hand waits until all are dealt.
  step.freeze = shared.winner and shared.undealt == 0

  state.set('table', shared)
  state.set('player:' .. seat, player)
  return step
end

function game.look(seat)
  local hand, undealt = state.get('player:' .. seat).hand, state.get('table').undealt
  -- The more first hands are still to come, the less often a dealt seat needs to look.
  local wait_ms = (#hand > 0 and undealt > 0) and math.min(5 + undealt, 250) or 0
  return '{"hand":[' .. table.concat(hand, ',') .. ']}', wait_ms
end
