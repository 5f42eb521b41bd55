local key, id = KEYS[1], ARGV[1]

if redis.call('HEXISTS', key, id) == 0 then
  return 0
end
-- Only the last Unlock frees the lock.
if redis.call('HINCRBY', key, id, -1) == 0 then
  redis.call('DEL', key)
end
return 1
