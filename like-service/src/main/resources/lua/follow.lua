-- Gives a reader the changes since its place, and the counts and pages that it wants to copy as they are now.
-- KEYS[own..]  the pages
-- ARGV[4..5]   the reader's place: a time, and how many changes it has seen, or -1 if it has no place
-- ARGV[6]      how far behind it may be; one that is further behind gets no changes
-- ARGV[7]      about how many changes to send at most
-- ARGV[8..]    the bizIds
-- Returns the journal's end, and the checkpoint. Then, for each reaction, each item's count or -1; each item's rule; each page's members,
-- joined by spaces; and an id and a text for each entry.
local refused = refusal()
if refused then return refused end

-- No entry so far is later than the clock, and none to come is earlier.
local reply, seen = { clock, accepted, flushed_time or 0, flushed }, tonumber(ARGV[5])
for r = 1, #ARGV > 7 and width or 0 do
  for _, count in ipairs(redis.call('ZMSCORE', counts_of(r), unpack(ARGV, 8))) do reply[#reply + 1] = tonumber(count) or -1 end
end
if #ARGV > 7 then add_rules(reply, 8, #ARGV) end
for i = own, #KEYS do reply[#reply + 1] = table.concat(redis.call('SMEMBERS', KEYS[i]), ' ') end

local behind, place = accepted - seen, ARGV[4] .. '-' .. ARGV[5]

-- Once the next entry has been trimmed, the later ones are of no use.
local function is_next_there()
  local entry = redis.call('XRANGE', journal, '(' .. place, '+', 'COUNT', 1)[1]
  return entry and string.match(entry[1], '%d+$') - entry[2][2] == seen
end

if seen >= 0 and behind > 0 and behind <= tonumber(ARGV[6]) and is_next_there() then
  add_entries(reply, place, math.min(behind, tonumber(ARGV[7])))
end
return reply
