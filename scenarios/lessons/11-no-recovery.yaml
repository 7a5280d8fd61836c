# A counter of tasks in flight goes up for rejected tasks too, and never comes down for them. The
# flood passes and the service goes on rejecting.
# defect: no-recovery
# fails: recovers
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    QUEUE: 10
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 60}
  - {pause: 500ms}
  - {rate: 10/s, for: 2s}
faults:
  - {at: 0s, target: storage, delay: 500ms, for: 500ms}
settle: 3s
expect: {recovery: 1s}
