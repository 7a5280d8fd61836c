# The reference service on a quiet day, under a memory limit. Each upload holds a 24 KB picture.
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  memory: 192MB
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DRAIN_WINDOW: 1s
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body-file: upload.json}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {rate: 20/s, for: 3s}
faults:
  - {at: 0s, target: storage, delay: 100ms}
stop: {at: 2s, grace: 10s}
