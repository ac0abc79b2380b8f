-- Deletes pages of items that have not been used since the cutoff. A reaction's count goes with its root, and the rule
-- with the first reaction's. The item's own mark goes last, so an eviction that is cut off is taken up again.
-- KEYS[own..]  the pages, all of one depth, with the first reaction's last; or one branch and its 16 children
-- ARGV[4]      the cutoff
-- ARGV[5]      1 for a branch with its children: it goes only if they are all absent
-- ARGV[6]      the depth
-- ARGV[7..]    for each page, its bizId and its reaction's place from 1
-- Returns the places, from 0, of the branches that it had to leave.
local refused = refusal()
if refused then return refused end

local function has_other_marks(item)
  for r = 2, width do
    if redis.call('ZSCORE', used_of(r), item) then return true end
  end
end

local cutoff, branches = tonumber(ARGV[4]), {}
local childless = ARGV[5] == '1' and redis.call('EXISTS', unpack(KEYS, own + 1)) == 0
for i = 0, (#ARGV - 8) / 2 do
  local page, item, r = KEYS[own + i], ARGV[7 + 2 * i], tonumber(ARGV[8 + 2 * i])
  local used_at = tonumber(redis.call('ZSCORE', used_of(r), item))
  if used_at and used_at < cutoff then
    if not childless and redis.call('SISMEMBER', page, BRANCH) == 1 then
      branches[#branches + 1] = i
    else
      redis.call('DEL', page)
      if ARGV[6] == '0' then
        redis.call('ZREM', counts_of(r), item)
        if r == 1 then redis.call('HDEL', rules, item) end
        if r > 1 or not has_other_marks(item) then redis.call('ZREM', used_of(r), item) end
      end
    end
  end
end
return branches
