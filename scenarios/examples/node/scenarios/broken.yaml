# With no QUEUE_LIMIT, a slow Redis grows a queue that no grace is long enough to drain.
# Set LASTCALL_IMAGE_REDIS first, such as to redis:7-alpine.
name: node-broken
target:
  dockerfile: ../Dockerfile
  port: 8080
  ready: /ready
  env:
    REDIS_HOST: ${redis.host}
    REDIS_PORT: ${redis.port}
    RECEIVER_URL: ${receiver.url}
dependencies:
  redis:
    image:
      name: ${env:LASTCALL_IMAGE_REDIS}
      port: 6379
  receiver: {http: {}}
submit:
  path: /events
  body: '{"id": "${id}"}'
  ids: uuid
outcomes:
  calls: {to: receiver, method: POST, path: /hooks}
load:
  - {rate: 60/s, for: 3s}
faults:
  - {at: 0s, target: redis, latency: 400ms}
stop: {at: 2s, grace: 5s}
expect: {capacity: 20, intake: 500ms}
