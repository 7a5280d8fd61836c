# An unbounded queue takes about 10 s of work, and Dropwizard waits 5 s for it.
# Set EXPORTS_TOKEN to any secret first.
name: dropwizard-broken
target:
  jar: ../target/exports.jar
  args: [server, broken.yml]
  ready: /healthcheck
  env:
    HOST: ${host}
    PORT: ${port}
    ADMIN_PORT: ${ready-port}
    API_TOKEN: ${env:EXPORTS_TOKEN}
    STORAGE_URL: ${storage.url}
    DB_URL: ${db.jdbc-url}
    DB_USER: ${db.user}
    DB_PASSWORD: ${db.password}
dependencies:
  db: {postgres: {init: ../migrations}}
  storage: {http: {}}
submit:
  path: /exports
  headers:
    Authorization: Bearer ${env:EXPORTS_TOKEN}
  body: '{"report": "sales"}'
  id-from: location
outcomes:
  sql: select id, state from exports
  states: {completed: [uploaded], failed: [error]}
load:
  - {rate: 80/s, for: 4s}
faults:
  - {at: 0s, target: storage, delay: 200ms}
stop: {at: 3s, grace: 10s}
expect: {capacity: 24, drain: 5s}
