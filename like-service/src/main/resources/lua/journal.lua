-- Reads the changes after the store's checkpoint. It writes nothing, so a Redis that refuses writes can still be flushed.
-- ARGV[3]  the store's epoch
-- ARGV[4]  its checkpoint
-- ARGV[5]  about how many changes to read
-- ARGV[6]  a reason to close the partition in any case, or empty
-- Unless Redis continues exactly from that epoch and checkpoint, it returns only why the partition must be closed first.
-- Otherwise: why it is closed or '', the epoch, the time, the journal's last id, the layout under which it was written,
-- then an id and a text for each entry.
local checkpoint = ARGV[4]

-- The place that Redis has noted as flushed, if the store is behind that, as after a restore. The entries in between
-- are then passed over, since only the last few are left.
local function flushed_beyond_store()
  local time, sequence = string.match(checkpoint, '(%d+)-(%d+)')
  local noted = tonumber(flushed_time) or -1
  if noted > tonumber(time) or (noted == tonumber(time) and tonumber(flushed) > tonumber(sequence)) then
    return text(noted) .. '-' .. flushed
  end
end

local flushed_to = flushed_beyond_store()

local function reason_to_close()
  if not store then return 'redis-empty' end
  if saved_server ~= server then return 'redis-restarted' end
  if state ~= 'open' then return nil end
  if ARGV[6] ~= '' then return ARGV[6] end
  if layout ~= ARGV[2] then
    return string.match(layout, '%d+') == string.match(ARGV[2], '%d+') and 'reactions-changed' or 'partitions-changed'
  end
  if epoch ~= ARGV[3] or flushed_to or #redis.call('XRANGE', journal, checkpoint, checkpoint) == 0 then
    return 'store-differs'
  end
end

local reason = reason_to_close()
if reason then return { reason } end
if state ~= 'open' then reason = redis.call('HGET', meta, 'reason') or 'unknown' end

local last = redis.call('XREVRANGE', journal, '+', '-', 'COUNT', 1)[1]
local time = now()
local reply = { reason or '', epoch, time, last and last[1] or '0-0', layout or '' }
add_entries(reply, flushed_to or checkpoint, tonumber(ARGV[5]))
return reply
