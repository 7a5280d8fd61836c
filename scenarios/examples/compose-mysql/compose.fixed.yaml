# Longer than the service's own wait for its queue.
services:
  orders:
    stop_grace_period: 30s
