# No queueSize. Dropwizard waits 5 s for a pool at shutdown, whatever its queue holds.
token: ${API_TOKEN}
storage: ${STORAGE_URL}
database:
  driverClass: org.postgresql.Driver
  url: ${DB_URL}
  user: ${DB_USER}
  password: ${DB_PASSWORD}
  initialSize: 4
  minSize: 4
server:
  applicationConnectors:
    - type: http
      bindHost: ${HOST}
      port: ${PORT}
  adminConnectors:
    - type: http
      bindHost: ${HOST}
      port: ${ADMIN_PORT}
  requestLog:
    appenders: []
