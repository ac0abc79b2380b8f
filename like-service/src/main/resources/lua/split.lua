-- Splits a full leaf into 16 by the next hex digit of the user hash, and leaves a branch marker.
-- KEYS[own]      the page
-- KEYS[own+1..]  its 16 children
-- ARGV[4]      its depth
local refused = refusal()
if refused then return refused end
if redis.call('SCARD', KEYS[own]) < PAGE_SIZE then return { 0 } end

local children, digit_at = {}, ARGV[4] + 1
for digit = 0, 15 do children[digit] = { LEAF } end
for _, user in ipairs(redis.call('SMEMBERS', KEYS[own])) do
  if user ~= LEAF then
    table.insert(children[tonumber(string.sub(redis.sha1hex(user), digit_at, digit_at), 16)], user)
  end
end

redis.call('DEL', unpack(KEYS, own))
redis.call('SADD', KEYS[own], BRANCH)
for digit = 0, 15 do redis.call('SADD', KEYS[own + 1 + digit], unpack(children[digit])) end
return { 1 }
