-- What write.lua and install.lua share: installing counts and pages that were read from the store, where they are still absent.

-- A leaf on the way down already holds these users, and is newer.
local function is_vacant(root, depth)
  for level = 0, depth - 1 do
    if redis.call('SISMEMBER', KEYS[root + level], LEAF) == 1 then return false end
  end
  return redis.call('EXISTS', KEYS[root + depth]) == 0
end

-- KEYS[root..]  for each page, the pages from its item's root down to it
-- ARGV[at]      the number of items. Then for each: the time at which its stamp stops protecting it, its bizId, its rule, its count in
--               each reaction, and its number of pages; and for each of those its depth, its number of users, and the users
-- Returns the places of the next key and the next argument.
local function install(root, at, time)
  local items = tonumber(ARGV[at])
  at = at + 1
  for _ = 1, items do
    local in_time, pages = time < tonumber(ARGV[at]), tonumber(ARGV[at + 3 + width])
    local item, rule = ARGV[at + 1], ARGV[at + 2]
    for r = 1, in_time and width or 0 do
      if redis.call('ZADD', counts_of(r), 'NX', ARGV[at + 2 + r], item) == 1 and r == 1 and rule ~= '0' then
        redis.call('HSET', rules, item, rule)
      end
    end
    at = at + 4 + width
    for _ = 1, pages do
      local depth, size = tonumber(ARGV[at]), tonumber(ARGV[at + 1])
      if in_time and is_vacant(root, depth) then
        for level = 0, depth - 1 do redis.call('SADD', KEYS[root + level], BRANCH) end
        redis.call('SADD', KEYS[root + depth], LEAF, unpack(ARGV, at + 2, at + 1 + size))
      end
      root, at = root + depth + 1, at + 2 + size
    end
  end
  return root, at
end
