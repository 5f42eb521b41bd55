shop:
  lock:
    seconds: 7
