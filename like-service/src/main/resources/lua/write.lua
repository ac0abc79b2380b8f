-- Applies likes and unlikes to their pages and counts, and journals those that changed something. It follows writing.lua.
-- KEYS[6..]  for each change, the pages from its item's root down to its declared depth
-- ARGV[6]    the declared depths, a digit for each change
-- ARGV[7..]  the bizIds, then the userIds, then the actions
-- Returns the number of changes accepted in this epoch, then an answer for each change.
local depths = ARGV[6]
local n = #depths
local scores = redis.call('ZMSCORE', counts, unpack(ARGV, 7, 6 + n))
local reply, moved, root = { 0 }, {}, 6
for i = 1, n do
  local item, user, action = ARGV[6 + i], ARGV[6 + n + i], ARGV[6 + 2 * n + i]
  local declared = string.byte(depths, i) - 48
  local count = moved[item] or tonumber(scores[i])
  local kind, depth, page, size = locate(root, declared)
  root = root + declared + 1
  if page and not count then
    kind = NOT_LOADED
  elseif page then
    local liked = is_like(action)
    if is_overtaken(item, user, '', action) then
      kind = NO
    elseif liked and is_full(size, depth) then
      kind = redis.call('SISMEMBER', page, user) == 1 and NO or PAGE_FULL
    else
      kind = redis.call(liked and 'SADD' or 'SREM', page, user)
    end
    if kind == YES then
      count = count + (liked and 1 or -1)
      moved[item] = count
      note(item, user, action)
    end
    if kind <= YES then remember_click(item, user, '', action) end
  end
  reply[i + 1] = answer(kind, count, depth)
end

save_counts(counts, used, moved)
reply[1] = append_entry()
return reply
