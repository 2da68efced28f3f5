-- sfc32 with rejection sampling: the twin of libs/engine/src/random.ts.
-- Lua's own math.random would restart its sequence with Redis.

local random = {}
do
  local TWO_TO_32 = 2 ^ 32
  local a, b, c, counter

  function random.load(text)
    a, b, c, counter = unpack(cjson.decode(text))
  end

  function random.dump()
    return string.format('[%d,%d,%d,%d]', a, b, c, counter)
  end

  local function next_word()
    local word = bit.tobit(a + b + counter)
    counter = bit.tobit(counter + 1)
    a = bit.bxor(b, bit.rshift(b, 9))
    b = bit.tobit(c + bit.lshift(c, 3))
    c = bit.tobit(bit.rol(c, 21) + word)
    return word % TWO_TO_32
  end

  -- A whole number from 0 to bound - 1.
  function random.below(bound)
    assert(bound >= 1, 'nothing to draw from')
    local even_up_to = math.floor(TWO_TO_32 / bound) * bound
    while true do
      local word = next_word()
      if word < even_up_to then return word % bound end
    end
  end
end
