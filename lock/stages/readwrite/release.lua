local key, lease, id = KEYS[1], KEYS[2], ARGV[1]

-- The hash goes with its last field.
redis.call('HDEL', key, id)
return redis.call('DEL', lease)
