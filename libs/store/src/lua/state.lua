-- A match's state hash, KEYS[2]. Writes are held back until `state.save`: Redis does not roll
-- back, so a script that fails half way must not have written anything.

local state = {}
do
  -- As in pages.ts: a page is 16 little-endian doubles.
  local PAGE_ITEMS, PAGE_FORMAT = 16, '<dddddddddddddddd'
  local values, arrays, unsaved_values, unsaved_pages = {}, {}, {}, {}

  -- The JSON value under a name, as a table, or nil.
  function state.get(name)
    if values[name] == nil then
      local text = redis.call('HGET', KEYS[2], name)
      values[name] = text and cjson.decode(text) or nil
    end
    return values[name]
  end

  function state.set(name, value)
    values[name], unsaved_values[name] = value, value
  end

  -- An array of numbers is kept in small pages, so an item costs the same at any size.
  local function read_page(array, first)
    local name = string.format('%s#%d', array, first / PAGE_ITEMS)
    local bytes = redis.call('HGET', KEYS[2], name) or string.rep('\0', PAGE_ITEMS * 8)
    local page = { name = name, struct.unpack(PAGE_FORMAT, bytes) }
    arrays[array] = arrays[array] or {}
    arrays[array][first] = page
    return page
  end

  local function page_of(array, index)
    local offset = index % PAGE_ITEMS
    local pages = arrays[array]
    return pages and pages[index - offset] or read_page(array, index - offset), offset + 1
  end

  -- Items are counted from 0.
  function state.item(array, index)
    local page, at = page_of(array, index)
    return page[at]
  end

  function state.set_item(array, index, value)
    local page, at = page_of(array, index)
    page[at], unsaved_pages[page.name] = value, page
  end

  function state.save()
    local fields = {}
    for name, value in pairs(unsaved_values) do
      fields[#fields + 1] = name
      fields[#fields + 1] = cjson.encode(value)
    end
    for name, page in pairs(unsaved_pages) do
      fields[#fields + 1] = name
      fields[#fields + 1] = struct.pack(PAGE_FORMAT, unpack(page, 1, PAGE_ITEMS))
    end
    -- Lua can pass only some 8,000 arguments to one call.
    for from = 1, #fields, 2000 do
      redis.call('HSET', KEYS[2], unpack(fields, from, math.min(from + 1999, #fields)))
    end
  end
end
