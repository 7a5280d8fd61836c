# The customer is charged when a task starts, not together with its outcome. A task that is
# interrupted, handed back and run again is charged twice.
# defect: repeated-side-effect
# fails: no-phantom-work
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
  # A row for each charge, so a second charge is a second completion.
  sql: select id, state from thumbnails left join charges using (id)
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 10}
faults:
  - {at: 0s, target: storage, delay: 8s}
stop: {at: 700ms, grace: 3s, restart: true}
settle: 3s
