# The scenario's own signal falls in the calm, when each task has a worker and nothing is queued.
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DRAIN_WINDOW: 300ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 3}
  - {pause: 1s}
  - {burst: 20}
  - {pause: 600ms}
faults:
  - {at: 0s, target: storage, delay: 8s}
stop: {at: 400ms, grace: 5s}
