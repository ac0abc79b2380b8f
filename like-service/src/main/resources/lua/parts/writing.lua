-- The parts of write.lua: the checks, finding a user's page, the remembered clicks, and the one journal entry of a call.
-- KEYS[own]  the clicks
-- ARGV[4]    the backlog's hard limit
-- ARGV[5]    the time from which a user's click stands against these changes, or -1 if none does
local refused = refusal()
if refused then return refused end
if accepted - flushed >= tonumber(ARGV[4]) then return redis.error_reply('LIKES_BACKLOG full') end

local time, wall = now()
local words = {}
local clicks, clicks_stand_from, watched = KEYS[own], tonumber(ARGV[5]), (tonumber(watched_until) or 0) >= time

-- The deepest declared page that exists: its depth, key and size if it is a leaf, or else what is in the way.
local function locate(root, declared)
  for depth = declared, 0, -1 do
    local page = KEYS[root + depth]
    local size = redis.call('SCARD', page)
    if size == 1 and redis.call('SISMEMBER', page, BRANCH) == 1 then
      return depth == declared and DEEPER or NOT_LOADED, depth + 1
    elseif size > 0 then
      return nil, depth, page, size
    end
  end
  return NOT_LOADED, 0
end

local function is_overtaken(item, user, mark, action)
  if clicks_stand_from < 0 then return false end
  local clicked = tonumber(redis.call('ZSCORE', clicks, click_of(item .. ' ' .. user .. mark)))
  return clicked and clicked >= math.max(clicks_stand_from, tonumber(string.match(action, '^..(%d+)')) or 0)
end

-- A click that changed nothing counts too: the like that it meant to take back may still be on its way here.
local function remember_click(item, user, mark, action)
  if not watched or string.byte(action, 2) ~= 117 then return end -- 'u'
  redis.call('ZADD', clicks, text(time), click_of(item .. ' ' .. user .. mark))
  if redis.call('ZCARD', clicks) * string.match(layout, '%d+') > MOST_CLICKS then redis.call('ZPOPMIN', clicks) end
end

local function note(item, user, action)
  -- An action without a time has its entry's, which is only right while there is no offset.
  if offset ~= 0 and not string.find(action, '^..%d') then
    action = string.sub(action, 1, 2) .. text(wall) .. string.sub(action, 3)
  end
  local last = #words
  words[last + 1], words[last + 2], words[last + 3] = item, user, action
end

-- Sets the counts that moved in one reaction, and marks their items as used.
local function save_counts(r, by_item)
  local score, new_counts, new_times = text(time), {}, {}
  for item, count in pairs(by_item) do
    local last = #new_counts
    new_counts[last + 1], new_counts[last + 2] = text(count), item
    new_times[last + 1], new_times[last + 2] = score, item
  end
  if #new_counts == 0 then return end
  redis.call('ZADD', counts_of(r), unpack(new_counts))
  redis.call('ZADD', used_of(r), unpack(new_times))
  if r > 1 then redis.call('ZADD', used, unpack(new_times)) end
end

-- Journals what was noted, and returns the number of changes accepted in this epoch.
local function append_entry()
  local total = accepted + #words / 3
  if #words > 0 then
    redis.call('XADD', journal, text(time) .. '-' .. text(total), 'n', text(#words / 3), 'changes', table.concat(words, ' '))
  end
  save_time(time, 'accepted', text(total))
  return total
end
