# A worker's thread-local is never cleared, so later tasks call storage under an earlier task's
# request id.
# defect: context-leaked
# fails: context-propagated
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit:
  path: /thumbnails
  headers: {X-Request-Id: '${id}'}
  body: '{"id": "${id}"}'
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 20}
settle: 3s
expect: {context: X-Request-Id}
