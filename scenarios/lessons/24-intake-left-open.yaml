# The service stays ready and keeps accepting while it drains, so it takes on work that it has no
# time for.
# defect: intake-left-open
# fails: intake-closed
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DRAIN_WINDOW: 1s
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {rate: 30/s, for: 1500ms}
faults:
  - {at: 0s, target: storage, delay: 8s}
stop: {at: 400ms, grace: 3s}
expect: {intake: 400ms}
