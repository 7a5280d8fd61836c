# After shutdown(), CallerRunsPolicy neither runs a task nor throws. A service that counts on the
# pool to turn latecomers away answers 202 and drops them.
# defect: caller-runs-after-shutdown
# fails: no-lost-tasks
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DRAIN_WINDOW: 700ms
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
stop: {at: 500ms, grace: 3s}
