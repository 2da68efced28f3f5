-- The Pebble Game's part of the atomic step, which libs/store/src/lua/commit.lua runs.
-- rules.ts and bags.ts are the same rules in TypeScript, and the referee checks that the two agree.
--
-- table:0    { black, size, undealt, winner }, where `black` and `size` have a number for each pair of bags
-- player:N   { hand, pair }: seat N's pebbles, and the pair that it last drew from (1, 2 or 3; the log counts from 0)
-- X, Y, Z    an array for each pair: the first `black` of its `size` pebbles are in its black bag, and
--            the rest in its white one
--
-- packing.lua turns the rows and the view into bytes.

local HAND_SIZE, WINNING_WEIGHT = 10, 100
local PAIRS = { 'X', 'Y', 'Z' }

-- The moment a black bag is empty, its white partner is emptied into it.
local function refill(shared, pair)
  if shared.black[pair] == 0 then shared.black[pair] = shared.size[pair] end
end

local function discard(shared, pair, weight)
  state.set_item(PAIRS[pair], shared.size[pair], weight)
  shared.size[pair] = shared.size[pair] + 1
  refill(shared, pair)
end

local function draw(shared, pair)
  local pebbles, black, size = PAIRS[pair], shared.black[pair] - 1, shared.size[pair] - 1
  local at = random.below(black + 1)
  local weight = state.item(pebbles, at)
  -- The last black pebble fills the gap, and the last white one fills the gap that it leaves.
  state.set_item(pebbles, at, state.item(pebbles, black))
  state.set_item(pebbles, black, state.item(pebbles, size))
  shared.black[pair], shared.size[pair] = black, size
  refill(shared, pair)
  return weight
end

-- Chooses a black bag at random, and again if it holds too few.
local function choose_pair(shared, needed)
  while true do
    local pair = random.below(3) + 1
    if shared.black[pair] >= needed then return pair end
  end
end

local function deal(shared, player)
  if #player.hand > 0 then return refuse('ALREADY_DEALT') end
  if math.max(unpack(shared.black)) < HAND_SIZE then return refuse('TOO_FEW_PEBBLES') end

  player.pair = choose_pair(shared, HAND_SIZE)
  for at = 1, HAND_SIZE do player.hand[at] = draw(shared, player.pair) end
  shared.undealt = shared.undealt - 1
  return { chance = { player.pair - 1, unpack(player.hand) }, turns = 0, freeze = false }
end

local function turn(shared, player, discarded)
  if shared.undealt > 0 then return refuse('NOT_ALL_DEALT') end
  local hand, at = player.hand, 1
  while hand[at] and hand[at] ~= discarded do at = at + 1 end
  if not hand[at] then return refuse('NOT_IN_HAND') end

  discard(shared, player.pair, table.remove(hand, at))
  player.pair = choose_pair(shared, 1)
  hand[HAND_SIZE] = draw(shared, player.pair)
  return { chance = { player.pair - 1, hand[HAND_SIZE] }, turns = 1, freeze = false }
end

local game = {}

function game.move(seat, action)
  local shared, player = state.get('table', 0), state.get('player', seat)
  local step = action.deal and deal(shared, player) or turn(shared, player, action.discard)
  if step.refused then return step end

  local weight = 0
  for at = 1, HAND_SIZE do weight = weight + player.hand[at] end
  if weight == WINNING_WEIGHT and not shared.winner then shared.winner = seat end
  -- A winning first hand counts only once every seat has been dealt.
  step.freeze = shared.winner and shared.undealt == 0

  state.set('table', 0, shared)
  state.set('player', seat, player)
  return step
end

function game.look(seat)
  local hand, undealt = state.get('player', seat).hand, state.get('table', 0).undealt
  -- A seat that has its hand waits longer before it asks again if many seats have yet to be dealt.
  local wait_ms = (#hand > 0 and undealt > 0) and math.min(5 + undealt, 250) or 0
  return pack_view(hand), wait_ms
end
