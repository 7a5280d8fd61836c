# CallerRunsPolicy runs the overflow on the request threads. When the work is slow they all stall,
# and nobody gets an answer.
# defect: caller-runs
# fails: explicit-answers
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    QUEUE: 10
    DRAIN_WINDOW: 300ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}', timeout: 1500ms}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 40}
faults:
  - {at: 0s, target: storage, delay: 8s}
stop: {at: 1800ms, grace: 3s}
