# newFixedThreadPool's queue has no limit. With storage held, it takes all 300 tasks where 4
# workers and a queue of 100 take 104.
# defect: unbounded-queue
# fails: bounded-admission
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
  - {burst: 300}
faults:
  - {at: 0s, target: storage, delay: 8s}
stop: {at: 1500ms, grace: 3s}
expect: {capacity: 104}
