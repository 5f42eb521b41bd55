order-lock:
  key-prefix: "orders:"
