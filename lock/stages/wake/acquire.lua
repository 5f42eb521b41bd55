local key, id, ms = KEYS[1], ARGV[1], ARGV[2]

if redis.call('SET', key, id, 'NX', 'PX', ms) then
  return 0
end
-- A refusal says how long the lease has left.
return math.max(redis.call('PTTL', key), 1)
