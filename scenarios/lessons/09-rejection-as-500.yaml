# Nothing catches RejectedExecutionException. Clients see 500 and cannot tell "try later" from a
# crash.
# defect: rejection-as-500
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
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 40}
faults:
  - {at: 0s, target: storage, delay: 8s}
stop: {at: 1s, grace: 3s}
