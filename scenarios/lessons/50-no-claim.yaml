# The sweep takes pending rows without claiming them. With one replica, such a row was left by a
# process that has gone. With two, the other replica is working on it.
# defect: no-claim
# fails: no-phantom-work
target:
  jar: ../../target-service/target/thumbnails.jar
  replicas: 2
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DURABLE_INTAKE: true
    SWEEP_EVERY: 100ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
  once: {calls: storage}
load:
  - {burst: 4}
faults:
  - {at: 0s, target: storage, delay: 1s, for: 500ms}
