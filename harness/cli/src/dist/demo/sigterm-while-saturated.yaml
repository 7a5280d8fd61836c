# The reference service is flooded while its storage is slow and its database lags, and gets
# SIGTERM when all 4 workers are stuck and all 100 places in its queue are taken.
target:
  jar: thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DRAIN_WINDOW: 1s
    INTERRUPT_WINDOW: 1s
dependencies:
  db: {postgres: {init: schema.sql}}
  storage: {http: {stubs: stubs/}}
submit:
  path: /thumbnails
  body: '{"id": "${id}"}'
  connections: mixed
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {rate: 20/s, for: 1s}
  - {rate: 200/s, for: 3s}
faults:
  - {at: 500ms, target: db, latency: 40ms}
  - {at: 1s, target: storage, delay: 8s}
stop: {at: 3s, grace: 5s}
expect:
  capacity: 104
  rejections: {max: 85%, within: 500ms}
  drain: 1s
  interrupt: 1s
