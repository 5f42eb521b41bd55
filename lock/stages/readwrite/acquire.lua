local key, lease = KEYS[1], KEYS[2]
local id, ms, mode = ARGV[1], ARGV[2], ARGV[3]

-- Forget each holder whose own lease has run out.
for i = 3, #KEYS do
  if redis.call('EXISTS', KEYS[i]) == 0 then
    redis.call('HDEL', key, ARGV[i + 1])
  end
end
-- BUG: a reader goes ahead of a writer who waits.
for _, other in ipairs(redis.call('HVALS', key)) do
  if mode == 'write' or other == 'write' then
    return 0
  end
end
redis.call('HSET', key, id, mode)
redis.call('PEXPIRE', key, ms)
redis.call('SET', lease, mode, 'PX', ms)
return 1
