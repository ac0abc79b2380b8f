-- Installs counts and pages read from the store, wherever they are still absent.
-- KEYS[5..]  for each page, the pages from its item's root down to it
-- ARGV[4]    the time at which the stamp stops protecting the items
-- ARGV[5]    the number of counts; then a count and a bizId for each
-- then       for each page: its depth, its number of users, and the users
local refused = refusal()
if refused then return refused end
if now() >= tonumber(ARGV[4]) then return { 0 } end

local at = 6
for _ = 1, tonumber(ARGV[5]) do
  redis.call('ZADD', counts, 'NX', ARGV[at], ARGV[at + 1])
  at = at + 2
end

-- A leaf on the way down already holds these users, and is newer.
local function is_vacant(root, depth)
  for level = 0, depth - 1 do
    if redis.call('SISMEMBER', KEYS[root + level], LEAF) == 1 then return false end
  end
  return redis.call('EXISTS', KEYS[root + depth]) == 0
end

local root = 5
while at <= #ARGV do
  local depth, size = tonumber(ARGV[at]), tonumber(ARGV[at + 1])
  if is_vacant(root, depth) then
    for level = 0, depth - 1 do redis.call('SADD', KEYS[root + level], BRANCH) end
    redis.call('SADD', KEYS[root + depth], LEAF, unpack(ARGV, at + 2, at + 1 + size))
  end
  root, at = root + depth + 1, at + 2 + size
end
return { 1 }
