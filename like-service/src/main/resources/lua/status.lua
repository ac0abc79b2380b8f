-- Reads counts, and asks for each user in the one page that should hold the answer. A leaf that exists is always right.
-- KEYS[own..]  the pages
-- ARGV[4]      the number of items; then the bizIds
-- then        a userId and how many of the pages, in order, to ask for that user; and so on
-- Returns, for each reaction, each item's count or -1. Then each item's rule, and a text with a digit for each page:
-- NO, YES, or DEEPER if it is no leaf.
local refused = refusal()
if refused then return refused end

local call, keys, items, reply = redis.call, KEYS, tonumber(ARGV[4]), {}
for r = 1, width do
  local scores, before = call('ZMSCORE', counts_of(r), unpack(ARGV, 5, 4 + items)), (r - 1) * items
  for i = 1, items do reply[before + i] = tonumber(scores[i]) or -1 end
end

add_rules(reply, 5, 4 + items)

local digits, asked, first = {}, 0, own - 1
for at = 5 + items, #ARGV, 2 do
  local user, last = ARGV[at], asked + ARGV[at + 1]
  for i = asked + 1, last do
    local found = call('SMISMEMBER', keys[first + i], user, LEAF)
    digits[i] = 48 + (found[2] == 1 and found[1] or DEEPER)
  end
  asked = last
end
reply[#reply + 1] = string.char(unpack(digits))
return reply
