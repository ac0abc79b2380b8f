-- Runs before every script on a partition: the shared keys, arguments and checks. Script.java defines the constants.
-- KEYS[1..]   meta and journal; counts and used for each reaction; rules; then the script's own, from KEYS[own]
-- ARGV[1..3]  the caller's store id, layout (its number of partitions, and its reactions) and epoch
-- Ids stay strings throughout, as Lua's numbers are doubles. Scripts do not roll back, so they refuse before they write.
local meta, journal, used = KEYS[1], KEYS[2], KEYS[4]
local width = select(2, string.gsub(ARGV[2], ',', ',')) + 1 -- the number of reactions
local rules, own = KEYS[3 + 2 * width], 4 + 2 * width
local function counts_of(r) return KEYS[1 + 2 * r] end
local function used_of(r) return KEYS[2 + 2 * r] end

local store, layout, epoch, state, saved_server, clock, offset, accepted, flushed, flushed_time, watched_until = unpack(redis.call('HMGET',
  meta, 'store', 'partitions', 'epoch', 'state', 'replid', 'clock', 'offset', 'accepted', 'flushed', 'flushed_time', 'watched_until'))
if store and store ~= ARGV[1] then return redis.error_reply('LIKES_FOREIGN store') end

for _, command in ipairs(WRITES) do
  if not redis.acl_check_cmd(command, meta, meta, meta, meta) then return redis.error_reply('LIKES_DENIED ' .. command) end
end

-- The server's name changes whenever its data may have gone back in time: on a restart or a failover. It is the
-- replication id, or where INFO is denied, a name from ServerNames.java.
local server = SERVER_NAME
if server then
  local refused = redis.pcall('HDEL', meta, '')
  if type(refused) == 'table' and string.find(refused.err, '^READONLY') then return refused end
else
  local replication = redis.pcall('INFO', 'replication')
  if type(replication) ~= 'string' then return redis.error_reply('LIKES_NO_INFO denied') end
  if not string.find(replication, 'role:master', 1, true) then return redis.error_reply('READONLY replica') end
  local at = string.find(replication, 'master_replid:', 1, true) + 14
  server = string.sub(replication, at, at + 39)
end

-- The error to return unless the partition is open in the caller's epoch.
local function refusal()
  if state ~= 'open' or saved_server ~= server or layout ~= ARGV[2] then
    return redis.error_reply('LIKES_CLOSED partition')
  end
  if epoch ~= ARGV[3] then return redis.error_reply('LIKES_EPOCH ' .. epoch) end
end

local function text(number) return string.format('%d', number) end

-- The partition's time, then the server's, in epoch milliseconds. The partition's never steps back, as long as whoever
-- acts on it saves it. If the server's clock is set back, the partition's runs on, ahead of it by the offset.
local function now()
  local time = redis.call('TIME')
  local wall, last = time[1] * 1000 + math.floor(time[2] / 1000), tonumber(clock) or 0
  offset = tonumber(offset) or 0
  if wall + offset < last - 1000 then offset = last - wall end
  return math.max(wall + offset, last), wall
end

local function save_time(time, ...) redis.call('HSET', meta, 'clock', text(time), 'offset', text(offset), ...) end

-- Marks an item as used before it is loaded, so that nothing evicts it meanwhile. Returns 1 if it was not resident.
local function stamp(item, time)
  for r = 2, width do redis.call('ZADD', used_of(r), text(time), item) end
  return redis.call('ZADD', used, text(time), item)
end

-- Adds the rule of each of these items to a list: its text, or the number 0.
local function add_rules(list, first, last)
  local size, texts = #list, redis.call('EXISTS', rules) == 1 and redis.call('HMGET', rules, unpack(ARGV, first, last)) or {}
  for i = 1, last - first + 1 do list[size + i] = texts[i] or 0 end
  return list
end

local function time_of(entry) return entry and tonumber(string.match(entry[1], '^%d+')) end

-- The entry at the checkpoint, and the first unflushed one. Where no time is noted, the journal has no earlier entry.
local function at_checkpoint()
  return unpack(redis.call('XRANGE', journal, (flushed_time or '0') .. '-' .. flushed, '+', 'COUNT', 2))
end

-- The time of the first unflushed change.
local function first_unflushed()
  local _, entry = at_checkpoint()
  return time_of(entry)
end

-- Adds an id and a text to the reply for each entry after this id, until they have that many changes, or about 2 MB.
local function add_entries(reply, after, wanted)
  local room = 2000000
  repeat
    local entries = redis.call('XRANGE', journal, '(' .. after, '+', 'COUNT', 20)
    for _, entry in ipairs(entries) do
      if wanted <= 0 or room <= 0 then break end
      after, wanted, room = entry[1], wanted - entry[2][2], room - #entry[2][4]
      local size = #reply
      reply[size + 1], reply[size + 2] = after, entry[2][4]
    end
  until #entries < 20 or wanted <= 0 or room <= 0
end

-- How the clicks name a like, which is its bizId, a space, its userId and its reaction's mark. It names no erased user.
local function click_of(like) return string.sub(redis.sha1hex(like), 1, 14) end

-- One integer for Answer.unpack.
local function answer(kind, count, depth) return ((count or -1) + 1) * 128 + kind * 16 + depth end
