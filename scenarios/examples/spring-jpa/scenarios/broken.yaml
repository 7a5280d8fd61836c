# await-termination: the service waits for its pool, but only after it has closed its database.
name: spring-jpa-broken
target:
  jar: ../target/orders.jar
  ready: /actuator/health/readiness
  env:
    SERVER_ADDRESS: ${host}
    SERVER_PORT: ${port}
    MANAGEMENT_SERVER_ADDRESS: ${host}
    MANAGEMENT_SERVER_PORT: ${ready-port}
    SPRING_DATASOURCE_URL: ${db.jdbc-url}
    SPRING_DATASOURCE_USERNAME: ${db.user}
    SPRING_DATASOURCE_PASSWORD: ${db.password}
dependencies:
  db: postgres  # empty: Flyway runs in the service
setup:
  - sql: seed.sql
  - path: /api/login
    body: '{"username": "test", "password": "only-for-the-example"}'
    save: {token: /accessToken}
submit:
  path: /api/orders
  headers:
    Authorization: Bearer ${setup.token}
  data: orders.csv
  body: '{"customer": "${data.customer}", "article": "${data.article}", "quantity": ${data.quantity}}'
  id-from: {json: /id}
outcomes:
  sql: select id, status from orders
  states: {completed: [INVOICED]}
load:
  - {rate: 50/s, for: 3s}
stop: {at: 2s, grace: 10s}
expect:
  errors: {max: 2%, status: [400]}  # Tomcat answers 400 to a request that it is reading as it pauses
