-- The new log entries of one batch, in the form that log.ts reads.

local entries = { count = 0 }
do
  local texts = {}

  function entries.clear()
    entries.count = 0
  end

  -- `action` is JSON, and `fault` is empty for none.
  function entries.add(seat, turn, action, chance, fault)
    local count = entries.count + 1
    texts[count] = string.format('[%d,%d,%s,[%s]%s]', seat, turn, action, integers(chance), fault ~= '' and ',"' .. fault .. '"' or '')
    entries.count = count
  end

  function entries.json()
    return '[' .. table.concat(texts, ',', 1, entries.count) .. ']'
  end
end
