server:
  port: 8080
  servlet:
    context-path: /api
management:
  server:
    port: 8081
  endpoint:
    health:
      probes:
        enabled: true
spring:
  datasource:
    url: jdbc:postgresql://${DB_HOST:localhost}:5432/orders
    username: orders
    password: ${DB_PASSWORD}
  jpa:
    open-in-view: false
    hibernate:
      ddl-auto: validate
  task:
    execution:
      # The usual advice. It moves the wait to the very end, when the database is already closed.
      shutdown:
        await-termination: true
        await-termination-period: 8s
