-- Runs before every script: the shared keys, arguments and checks.
-- KEYS[1..4]  meta, journal, counts, used
-- ARGV[1..3]  the caller's store id, number of partitions and epoch
-- Ids stay strings throughout, as Lua's numbers are doubles. Scripts do not roll back, so they refuse before they write.
local meta, journal, counts, used = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local LEAF, BRANCH, PAGE_SIZE, MAX_DEPTH = '0', '-1', 512, 8
local NO, YES, MISSING, ELSEWHERE, FULL = 0, 1, 2, 3, 4

local fields = redis.call('HMGET', meta, 'store', 'partitions', 'epoch', 'state', 'replid', 'clock', 'accepted', 'flushed')
local store, partitions, epoch, state, saved_replid, clock, accepted, flushed = unpack(fields)
if store and store ~= ARGV[1] then return redis.error_reply('LIKES_FOREIGN store') end

-- The replication id changes whenever this server's data may have gone back in time: on a restart or a failover.
local replication = redis.call('INFO', 'replication')
if not string.find(replication, 'role:master', 1, true) then return redis.error_reply('READONLY replica') end
local replid_at = string.find(replication, 'master_replid:', 1, true) + 14
local replid = string.sub(replication, replid_at, replid_at + 39)

-- The error to return unless the partition is open in the caller's epoch.
local function refusal()
  if state ~= 'open' or saved_replid ~= replid or partitions ~= ARGV[2] then
    return redis.error_reply('LIKES_CLOSED partition')
  end
  if epoch ~= ARGV[3] then return redis.error_reply('LIKES_EPOCH ' .. epoch) end
end

local function text(number) return string.format('%d', number) end

-- Epoch milliseconds that never step back, as long as whoever acts on them saves them as the clock.
local function now()
  local time = redis.call('TIME')
  return math.max(time[1] * 1000 + math.floor(time[2] / 1000), tonumber(clock) or 0)
end

-- The time of the first unflushed change. The journal's first entry is the one at the checkpoint.
local function first_unflushed()
  local entry = redis.call('XRANGE', journal, '-', '+', 'COUNT', 2)[2]
  return entry and tonumber(string.match(entry[1], '^%d+'))
end

-- How full the server is, from 0 to 1; or the error to return if it could evict our keys.
local function fullness()
  local memory = redis.call('INFO', 'memory')
  local limit = tonumber(string.match(memory, '\nmaxmemory:(%d+)')) or 0
  if limit == 0 then return 0 end
  if string.find(memory, 'maxmemory_policy:allkeys', 1, true) then return nil, redis.error_reply('LIKES_EVICTS keys') end
  return tonumber(string.match(memory, '\nused_memory:(%d+)')) / limit
end

-- One integer for Answer.unpack.
local function answer(kind, count, depth) return ((count or -1) + 1) * 128 + kind * 16 + depth end
