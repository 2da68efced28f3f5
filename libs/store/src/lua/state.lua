-- A match's state hash, KEYS[2]. Writes are held back until `state.save`: Redis does not roll
-- back, so a script that fails half way must not have written anything.

local state = {}
do
  local ITEM_BYTES, PAGE_ITEMS = 4, 32 -- as in pages.ts
  local values, unsaved = {}, {}

  -- The JSON value under a name, as a table, or nil.
  function state.get(name)
    if values[name] == nil then
      local text = redis.call('HGET', KEYS[2], name)
      values[name] = text and cjson.decode(text) or nil
    end
    return values[name]
  end

  function state.set(name, value)
    values[name], unsaved[name] = value, true
  end

  -- An array of whole numbers is kept in small pages, so an item costs the same at any size.
  local function page_of(array, index)
    local name = array .. '#' .. math.floor(index / PAGE_ITEMS)
    values[name] = values[name] or redis.call('HGET', KEYS[2], name)
      or string.rep('\0', PAGE_ITEMS * ITEM_BYTES)
    return name, values[name], index % PAGE_ITEMS * ITEM_BYTES
  end

  -- Items are counted from 0.
  function state.item(array, index)
    local _, page, offset = page_of(array, index)
    return (struct.unpack('<I4', page, offset + 1))
  end

  function state.set_item(array, index, value)
    local name, page, offset = page_of(array, index)
    state.set(name, page:sub(1, offset) .. struct.pack('<I4', value) .. page:sub(offset + ITEM_BYTES + 1))
  end

  function state.save()
    local fields = {}
    for name in pairs(unsaved) do
      local value = values[name]
      fields[#fields + 1] = name
      fields[#fields + 1] = type(value) == 'table' and cjson.encode(value) or value
    end
    -- Lua can pass only some 8,000 arguments to one call.
    for from = 1, #fields, 2000 do
      redis.call('HSET', KEYS[2], unpack(fields, from, math.min(from + 1999, #fields)))
    end
  end
end
