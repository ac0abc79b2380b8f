-- Gives a follower the changes since its place, and the counts and pages that it wants to copy as they are after those.
-- KEYS[5..]  the counts of each reaction after the first; then the pages
-- ARGV[4..5] the follower's place: a time, and how many changes it has seen, or -1 if it has no place
-- ARGV[6]    the most changes to send; a follower that is further behind gets none
-- ARGV[7]    the number of reactions
-- ARGV[8..]  the bizIds
-- Returns the new place. Then, for each reaction, each item's count or -1; each page's members, joined by spaces; and
-- an id and a text for each entry.
local refused = refusal()
if refused then return refused end

-- No entry so far is later than the clock, and none to come is earlier.
local reply, seen, width = { clock, accepted }, tonumber(ARGV[5]), tonumber(ARGV[7])
if #ARGV > 7 then
  for r = 1, width do
    for _, count in ipairs(redis.call('ZMSCORE', r == 1 and counts or KEYS[3 + r], unpack(ARGV, 8))) do
      reply[#reply + 1] = tonumber(count) or -1
    end
  end
end
for i = 4 + width, #KEYS do reply[#reply + 1] = table.concat(redis.call('SMEMBERS', KEYS[i]), ' ') end

local behind, after = accepted - seen, '(' .. ARGV[4] .. '-' .. ARGV[5]

-- Once the next entry has been trimmed, the later ones are of no use.
local function is_next_there()
  local entry = redis.call('XRANGE', journal, after, '+', 'COUNT', 1)[1]
  return entry and string.match(entry[1], '%d+$') - entry[2][2] == seen
end

if seen >= 0 and behind > 0 and behind <= tonumber(ARGV[6]) and is_next_there() then
  add_entries(reply, ARGV[4] .. '-' .. ARGV[5], behind)
end
return reply
